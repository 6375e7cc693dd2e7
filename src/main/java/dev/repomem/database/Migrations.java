package dev.repomem.database;

import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.exception.FlywayValidateException;

/** Brings both schemas up to this release's version. */
final class Migrations {
    static final String KEPT = "repomem";
    static final String INDEX = "repomem_index";
    /** Held by whoever changes the schemas. */
    static final String LOCK = "migrations";

    private Migrations() {}

    /** Replicas that start together take turns. Flyway's own lock does not cover making a schema or an extension. */
    static void apply(DataSource source) throws SQLException {
        try (Connection turn = source.getConnection()) {
            Sql sql = new Sql(turn);
            sql.each("SELECT pg_advisory_lock(hashtextextended(?, 0))", row -> {}, LOCK);
            requireVectors(sql);
            migrate(source, KEPT, "kept");
            migrate(source, INDEX, "index");
        }
    }

    private static void requireVectors(Sql sql) throws SQLException {
        if (hasVectors(sql)) {
            return;
        }
        try {
            sql.update("CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public");
        } catch (SQLException e) {
            throw new UserError("The database has no pgvector: " + OneLine.of(String.valueOf(e.getMessage()), 200))
                    .withHint("Install pgvector on its server, and run CREATE EXTENSION vector in it as a superuser.");
        }
        if (!hasVectors(sql)) {
            throw new UserError("The database's pgvector is older than 0.7, or is not in the schema public")
                    .withHint(
                            "As a superuser, run ALTER EXTENSION vector UPDATE, or ALTER EXTENSION vector SET SCHEMA public.");
        }
    }

    private static boolean hasVectors(Sql sql) throws SQLException {
        return sql.first("SELECT to_regtype('public.halfvec') IS NOT NULL", row -> row.getBoolean(1))
                .orElseThrow();
    }

    private static void migrate(DataSource source, String schema, String folder) {
        try {
            Flyway.configure(Migrations.class.getClassLoader())
                    .dataSource(source)
                    .schemas(schema)
                    .table("migrations")
                    .locations("classpath:dev/repomem/database/" + folder)
                    .ignoreMigrationPatterns(new String[0])
                    .load()
                    .migrate();
        } catch (FlywayValidateException e) {
            throw new UserError("The schema " + schema + " was made by another release of repomem")
                    .withHint("Upgrade repomem to the release that the other replicas run.");
        } catch (FlywayException e) {
            Throwable cause = e;
            while (cause.getCause() != null && !(cause instanceof SQLException)) {
                cause = cause.getCause();
            }
            throw new UserError("The schema " + schema + " cannot be set up: "
                            + OneLine.of(String.valueOf(cause.getMessage()), 200))
                    .withHint("Let the user in database_url own the database, and start again.");
        }
    }
}
