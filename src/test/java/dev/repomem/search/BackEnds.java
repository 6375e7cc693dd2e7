package dev.repomem.search;

import dev.repomem.database.Database;
import dev.repomem.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Makes indexes of both kinds for the tests that hold for both. One database serves a class, with a project for each index. */
final class BackEnds implements AutoCloseable {
    enum Kind {
        LUCENE,
        POSTGRESQL
    }

    private TestDatabase test;
    private Database database;

    /** Returns the kinds that can run here. */
    static List<Kind> available() {
        return TestDatabase.isAvailable() ? List.of(Kind.values()) : List.of(Kind.LUCENE);
    }

    /** Opens the index that a folder stands for. All indexes in one parent folder share their vectors. */
    SearchIndex open(Kind kind, Path folder, Optional<Embedder> model) {
        if (kind == Kind.LUCENE) {
            return model.map(embedder -> new SearchIndex(folder, embedder, folder.resolveSibling("vectors")))
                    .orElseGet(() -> new SearchIndex(folder));
        }
        if (test == null) {
            test = new TestDatabase();
            database = test.open();
        }
        return new PostgresIndexes(database, Clock.systemUTC()).open(folder.toString(), model);
    }

    @Override
    public void close() {
        if (test != null) {
            test.close();
        }
    }
}
