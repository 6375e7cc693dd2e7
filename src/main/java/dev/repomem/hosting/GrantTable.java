package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.database.DatabaseException;
import dev.repomem.database.Sql;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Grants in PostgreSQL. Nothing is cached, so a revocation reaches every replica at once. */
final class GrantTable implements Grants {
    private static final String COLUMNS =
            "id, name, sha256, created, author, email, projects, may_write, may_read_credentials";

    private final Database database;

    GrantTable(Database database) {
        this.database = database;
    }

    @Override
    public boolean add(Grant grant) throws IOException {
        Caller caller = grant.caller();
        return change(
                "INSERT INTO tokens (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO NOTHING",
                caller.id(),
                grant.name(),
                grant.hash(),
                grant.created(),
                caller.name(),
                caller.email(),
                caller.projects().toArray(String[]::new),
                caller.may(Caller.Right.WRITE),
                caller.may(Caller.Right.CREDENTIALS));
    }

    @Override
    public boolean remove(String name) throws IOException {
        return change("DELETE FROM tokens WHERE name = ?", name);
    }

    @Override
    public Optional<Grant> withHash(String hash) throws IOException {
        return select(" WHERE sha256 = ?", hash).stream().findFirst();
    }

    @Override
    public List<Grant> all() throws IOException {
        return select("");
    }

    private boolean change(String statement, Object... values) throws IOException {
        return checked(() -> database.transaction(sql -> sql.update(statement, values))) > 0;
    }

    private List<Grant> select(String condition, Object... values) throws IOException {
        return checked(() -> database.read(
                sql -> sql.list("SELECT " + COLUMNS + " FROM tokens" + condition, GrantTable::read, values)));
    }

    private static <T> T checked(Supplier<T> work) throws IOException {
        try {
            return work.get();
        } catch (DatabaseException e) {
            throw e.getCause();
        }
    }

    private static Grant read(ResultSet row) throws SQLException {
        Caller caller = new Caller(
                row.getString("id"),
                row.getString("author"),
                row.getString("email"),
                Sql.texts(row, "projects"),
                Caller.Right.of(row.getBoolean("may_write"), row.getBoolean("may_read_credentials")));
        return new Grant(row.getString("name"), row.getString("sha256"), Sql.instant(row, "created"), caller);
    }
}
