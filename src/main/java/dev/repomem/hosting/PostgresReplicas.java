package dev.repomem.hosting;

import dev.repomem.database.Database;
import dev.repomem.database.DatabaseException;
import java.util.Optional;
import java.util.UUID;

/** Replicas that share a database. While it is down each carries on alone, and scheduled fetches keep them near. */
record PostgresReplicas(Database database, String self) implements Replicas {
    PostgresReplicas(Database database) {
        this(database, UUID.randomUUID().toString());
    }

    @Override
    public Optional<News> news(String project) {
        return ask(sql -> sql.first(
                        "SELECT pushes, turn_until > clock_timestamp() AND turn_of <> ? FROM project_pushes WHERE project = ?",
                        row -> new News(row.getLong(1), row.getBoolean(2)),
                        self,
                        project)
                .orElse(new News(0, false)));
    }

    /** Counting a push twice, after a broken connection, costs the others one needless fetch. */
    @Override
    public Optional<Long> announce(String project) {
        return ask(sql -> sql.first("""
                INSERT INTO project_pushes AS known (project, pushes) VALUES (?, 1)
                ON CONFLICT (project) DO UPDATE SET pushes = known.pushes + 1, turn_until = CASE
                    WHEN known.turn_of = ? THEN NULL ELSE known.turn_until END
                RETURNING pushes
                """, row -> row.getLong(1), project, self).orElseThrow());
    }

    @Override
    public void claimTurn(String project) {
        ask(sql -> sql.update("""
                INSERT INTO project_pushes AS known (project, turn_of, turn_until)
                VALUES (?, ?, clock_timestamp() + interval '5 seconds')
                ON CONFLICT (project) DO UPDATE SET turn_of = excluded.turn_of, turn_until = excluded.turn_until
                WHERE known.turn_until IS NULL OR known.turn_until < clock_timestamp()
                """, project, self));
    }

    private <T> Optional<T> ask(Database.Work<T> work) {
        try {
            return Optional.of(database.read(work));
        } catch (DatabaseException down) {
            return Optional.empty();
        }
    }
}
