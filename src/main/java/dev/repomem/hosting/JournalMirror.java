package dev.repomem.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.database.Database;
import dev.repomem.database.Sql;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Projects;
import dev.repomem.store.Card;
import dev.repomem.store.Store;
import dev.repomem.system.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps a folder equal to one token's journal of one project in the database, which is the truth. So the journal is read
 * and written by the same code as a person's own. If two replicas change one record at once, the later change stands.
 * Thread-safe.
 */
final class JournalMirror {
    private static final long UNKNOWN = -1;

    private final Database database;
    private final String token;
    private final String project;
    private final Store store;

    /** The journal's revision of which the folder is known to be a copy. */
    private volatile long revision = UNKNOWN;

    private record Row(String path, String version, String text, Instant saved) {}

    JournalMirror(Database database, String token, String project, Store store) {
        this.database = database;
        this.token = token;
        this.project = project;
        this.store = store;
    }

    /** Brings in what other replicas have saved. Most often that takes one short query and no lock. */
    void catchUp() throws IOException {
        long latest = database.read(sql -> sql.first(
                        "SELECT revision FROM journals WHERE token_id = ? AND project = ?",
                        row -> row.getLong(1),
                        token,
                        project)
                .orElse(0L));
        if (latest != revision) {
            copy(latest);
        }
    }

    /** Runs a call, and returns once what it did to the journal is in the database. After a failure that is undone. */
    synchronized <T> T change(Projects.Visit<T> call, Memory memory) throws IOException {
        catchUp();
        Map<String, String> before = versions();
        boolean saved = false;
        try {
            T result = call.read(memory);
            save(before);
            saved = true;
            return result;
        } finally {
            if (!saved) {
                revision = UNKNOWN;
            }
        }
    }

    /** The rows are read after the revision, so they are at least as new. */
    private synchronized void copy(long latest) throws IOException {
        if (latest == revision) {
            return;
        }
        Map<String, String> here = versions();
        Map<String, String> there = new HashMap<>();
        List<Row> fetched = database.read(sql -> {
            there.clear();
            sql.each(
                    "SELECT path, version FROM journal_records WHERE token_id = ? AND project = ?",
                    row -> there.put(row.getString(1), row.getString(2)),
                    token,
                    project);
            String[] wanted = there.keySet().stream()
                    .filter(path -> !Objects.equals(there.get(path), here.get(path)))
                    .toArray(String[]::new);
            return sql.list(
                    "SELECT path, version, file, saved FROM journal_records WHERE token_id = ? AND project = ? AND path = ANY (?)",
                    row -> new Row(
                            row.getString(1),
                            row.getString(2),
                            new String(row.getBytes(3), UTF_8),
                            Sql.instant(row, "saved")),
                    token,
                    project,
                    wanted);
        });
        for (Row row : fetched) {
            Path file = fileOf(row.path());
            DurableFiles.writeCache(file, row.text().getBytes(UTF_8));
            // The time orders the records of one second.
            Files.setLastModifiedTime(file, FileTime.from(row.saved()));
        }
        for (String path : here.keySet()) {
            if (!there.containsKey(path)) {
                Files.deleteIfExists(fileOf(path));
            }
        }
        revision = latest;
    }

    private void save(Map<String, String> before) throws IOException {
        Set<String> removed = new HashSet<>(before.keySet());
        List<Row> changed = new ArrayList<>();
        for (Card card : store.contents().cards()) {
            removed.remove(card.path());
            if (!card.version().equals(before.get(card.path()))) {
                Instant saved = Files.getLastModifiedTime(fileOf(card.path())).toInstant();
                changed.add(new Row(
                        card.path(),
                        card.version(),
                        store.read(card).orElseThrow().text(),
                        saved));
            }
        }
        if (changed.isEmpty() && removed.isEmpty()) {
            return;
        }
        long next = database.transaction(sql -> {
            // This comes first, since its row's lock makes replicas take turns.
            long raised = sql.first("""
                    INSERT INTO journals (token_id, project, revision) VALUES (?, ?, 1)
                    ON CONFLICT (token_id, project) DO UPDATE SET revision = journals.revision + 1
                    RETURNING revision""", row -> row.getLong(1), token, project).orElseThrow();
            for (Row row : changed) {
                sql.update(
                        """
                        INSERT INTO journal_records (token_id, project, path, version, file, saved) VALUES (?, ?, ?, ?, ?, ?)
                        ON CONFLICT (token_id, project, path)
                        DO UPDATE SET version = excluded.version, file = excluded.file, saved = excluded.saved""",
                        token,
                        project,
                        row.path(),
                        row.version(),
                        row.text().getBytes(UTF_8),
                        row.saved());
            }
            sql.update(
                    "DELETE FROM journal_records WHERE token_id = ? AND project = ? AND path = ANY (?)",
                    token,
                    project,
                    removed.toArray(String[]::new));
            return raised;
        });
        revision = next == revision + 1 ? next : UNKNOWN;
    }

    /** A copy that a crash has damaged has no version, and so is fetched again. */
    private Map<String, String> versions() throws IOException {
        Map<String, String> versions = new HashMap<>();
        store.contents().cards().forEach(card -> versions.put(card.path(), card.version()));
        return versions;
    }

    private Path fileOf(String path) throws IOException {
        Path root = store.layout().root();
        Path file = root.resolve(path).normalize();
        if (!file.startsWith(root)) {
            throw new IOException("A journal's record in the database has a path that leaves its folder");
        }
        return file;
    }
}
