package dev.repomem.search;

import dev.repomem.database.Database;
import java.time.Clock;
import java.util.Optional;

/**
 * The search indexes in PostgreSQL, one for each project, which any number of replicas share. They answer as an index in a
 * folder does, and fail with a {@link dev.repomem.database.DatabaseException} while the database is down.
 */
public final class PostgresIndexes {
    private final IndexTables tables;
    private final Clock clock;

    /** The database stays the caller's to close, after the indexes. */
    public PostgresIndexes(Database database, Clock clock) {
        this.tables = new IndexTables(database);
        this.clock = clock;
    }

    /**
     * Returns a project's index, without touching the database. Every replica must give it the same entries, sooner or later.
     *
     * @param embedder empty for keywords only; it stays the caller's to close, after the index
     */
    public SearchIndex open(String project, Optional<Embedder> embedder) {
        PostgresCatalog catalog = new PostgresCatalog(tables, project, clock);
        return new SearchIndex(
                () -> catalog,
                embedder.map(model -> new Meaning(model, new PostgresVectors(tables, model.id(), catalog))));
    }
}
