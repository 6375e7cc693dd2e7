package dev.repomem.search;

import dev.repomem.search.PostgresSegment.Edition;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a project's documents in PostgreSQL in step with the corpus.
 *
 * <p>Replicas may be at different commits for a while. So each adds what its corpus needs at once, but removes a document
 * only after two sweeps in a row have found no use for it. One that loses a document all the same notices when it
 * {@linkplain #confirm confirms} an answer, and adds it again.
 */
final class PostgresCatalog implements Catalog {
    static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(5);

    private final IndexTables tables;
    private final String project;
    private final Clock clock;
    private @Nullable PostgresSegment segment;
    private @Nullable View view;
    private Instant nextSweep = Instant.MIN;
    private Set<String> unusedAtLastSweep = Set.of();

    PostgresCatalog(IndexTables tables, String project, Clock clock) {
        this.tables = tables;
        this.project = project;
        this.clock = clock;
    }

    /** Returns the segment of the latest view. */
    PostgresSegment segment() {
        return Objects.requireNonNull(segment);
    }

    @Override
    public View view(List<? extends Searchable> corpus) throws IOException {
        return viewAdding(Integer.MAX_VALUE, corpus, Progress.NONE);
    }

    @Override
    public View quickView(List<? extends Searchable> corpus) throws IOException {
        return viewAdding(QUICK_SIZE, corpus, Progress.NONE);
    }

    @Override
    public boolean save(List<? extends Searchable> corpus, Progress progress) throws IOException {
        viewAdding(Integer.MAX_VALUE, corpus, progress);
        remove(unused(corpus));
        return true;
    }

    @Override
    public void confirm() throws IOException {
        if (segment != null) {
            segment.forgetQuery();
            if (!edition().equals(Optional.of(segment.edition()))) {
                throw PostgresSegment.changed();
            }
        }
    }

    @Override
    public void distrust() {
        view = null;
        segment = null;
    }

    @Override
    public void close() {
        distrust();
    }

    /** Indexes what is missing, unless that is more than so many items. */
    @SuppressWarnings("ReferenceEquality") // A corpus is immutable, and callers keep it while nothing changes.
    private View viewAdding(int most, List<? extends Searchable> corpus, Progress progress) throws IOException {
        if (clock.instant().isAfter(nextSweep)) {
            sweep(corpus);
        }
        if (view != null && view.corpus() == corpus) {
            return view;
        }
        view = null;
        PostgresSegment current = refresh();
        View next = new View(corpus, current::find);
        List<Searchable> missing = next.missing();
        if (missing.size() > most) {
            return next;
        }
        if (!missing.isEmpty()) {
            new PostgresWriter(tables, current.edition().corpus()).add(missing, progress);
            current.readNewDocs();
            next.fill(current::find);
        }
        view = next;
        return next;
    }

    private void sweep(List<? extends Searchable> corpus) throws IOException {
        refresh();
        Set<String> unused = unused(corpus);
        Set<String> stillUnused = new HashSet<>(unused);
        stillUnused.retainAll(unusedAtLastSweep);
        unusedAtLastSweep = unused;
        nextSweep = clock.instant().plus(BETWEEN_SWEEPS);
        remove(stillUnused);
    }

    private Set<String> unused(List<? extends Searchable> corpus) {
        Set<String> unused = new HashSet<>(segment().keys());
        corpus.forEach(item -> unused.remove(item.key()));
        return unused;
    }

    private void remove(Set<String> keys) {
        if (!keys.isEmpty()) {
            PostgresSegment current = segment();
            distrust();
            new PostgresWriter(tables, current.edition().corpus())
                    .remove(keys.stream().map(current::find).toList());
        }
    }

    private PostgresSegment refresh() throws IOException {
        Edition edition = edition().or(this::create).orElseThrow(PostgresSegment::changed);
        if (segment == null || !segment.edition().equals(edition)) {
            view = null;
            segment = new PostgresSegment(tables, edition);
        }
        segment.readNewDocs();
        return segment;
    }

    private Optional<Edition> create() {
        tables.read(sql -> sql.update("INSERT INTO corpora (project) VALUES (?) ON CONFLICT DO NOTHING", project));
        return edition();
    }

    private Optional<Edition> edition() {
        return tables.read(sql -> sql.first(
                "SELECT id, removals FROM corpora WHERE project = ?",
                row -> new Edition(row.getLong(1), row.getInt(2)),
                project));
    }
}
