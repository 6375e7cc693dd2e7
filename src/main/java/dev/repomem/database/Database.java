package dev.repomem.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.repomem.settings.SettingsFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Optional;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A pool of connections to the migrated database. It is safe for many threads, and outlives a restart of the database.
 *
 * <p>Work must not borrow a second connection while it holds one: enough such calls at once would empty the pool.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 16;
    private static final Duration WAIT_FOR_CONNECTION = Duration.ofSeconds(5);
    private static final int ATTEMPTS = 3;

    private final PGSimpleDataSource source;
    private final HikariDataSource pool;

    /** Statements that belong together. */
    @FunctionalInterface
    public interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private Database(PGSimpleDataSource source) {
        HikariConfig config = new HikariConfig();
        config.setDataSource(source);
        config.setPoolName("repomem-database");
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT_FOR_CONNECTION.toMillis());
        config.setValidationTimeout(WAIT_FOR_CONNECTION.toMillis() / 2);
        config.setInitializationFailTimeout(-1);
        this.source = source;
        this.pool = new HikariDataSource(config);
    }

    /** Opens the database that the person's {@code database_url} setting names, if they have set it. */
    public static Optional<Database> configured(Environment environment) {
        Optional<String> url = SettingsFiles.databaseUrl(environment);
        url.ifPresent(given -> Address.findPasswordsIn(environment));
        return url.map(Database::open);
    }

    /**
     * Connects, and applies the migrations that are due.
     *
     * @throws UserError if either fails, with the cause in words for the operator
     */
    public static Database open(String url) {
        PGSimpleDataSource source = Address.parse(url);
        try {
            Migrations.apply(source);
        } catch (SQLException e) {
            throw new UserError("The database cannot be opened: " + OneLine.of(String.valueOf(e.getMessage()), 300))
                    .withHint("Check the setting database_url, and that PostgreSQL is running.");
        }
        return new Database(source);
    }

    /**
     * Runs statements that each take effect at once, and that do no harm if repeated: after a broken connection the work
     * starts again on a new one.
     *
     * @throws DatabaseException if it fails for good
     */
    public <T> T read(Work<T> work) {
        for (int attempt = 1; ; attempt++) {
            try (Connection connection = pool.getConnection()) {
                return work.run(new Sql(connection));
            } catch (SQLException e) {
                prepareToRepeat(e, attempt);
            }
        }
    }

    /**
     * Runs statements that take effect together or not at all. The work starts again after a broken connection or a
     * deadlock, but never once its commit has been sent.
     *
     * @throws DatabaseException if it fails for good. After an outage the commit may or may not have happened
     */
    public <T> T transaction(Work<T> work) {
        for (int attempt = 1; ; attempt++) {
            boolean committing = false;
            // The pool rolls back what a connection comes back with.
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                T result = work.run(new Sql(connection));
                committing = true;
                connection.commit();
                return result;
            } catch (SQLException e) {
                prepareToRepeat(e, committing ? ATTEMPTS : attempt);
            }
        }
    }

    /** Tells whether the database answers now. */
    public boolean isReachable() {
        try {
            return read(sql -> sql.first("SELECT true", row -> row.getBoolean(1)))
                    .isPresent();
        } catch (DatabaseException e) {
            return false;
        }
    }

    /** Makes the schemas again if one has been dropped since the database was opened. */
    public void migrate() {
        try {
            Migrations.apply(source);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /** Empties the search index of every project, vectors included. Running replicas rebuild it as they need it. */
    public void dropIndex() {
        transaction(sql -> {
            sql.lock(Migrations.LOCK);
            return sql.update("DROP SCHEMA IF EXISTS " + Migrations.INDEX + " CASCADE");
        });
        migrate();
    }

    @Override
    public void close() {
        pool.close();
    }

    private void prepareToRepeat(SQLException cause, int attempt) {
        DatabaseException failure = new DatabaseException(cause);
        boolean broken = failure.isOutage() && !(cause instanceof SQLTransientConnectionException);
        if (broken) {
            // What broke one connection has most likely broken them all.
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        boolean lostARace = failure.state().startsWith("40");
        if (attempt >= ATTEMPTS || !(broken || lostARace)) {
            throw failure;
        }
    }
}
