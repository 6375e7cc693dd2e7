package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches a corpus, with a folder as its cache. Thread-safe, and any number of processes may share the folder.
 *
 * <p>A corpus is an immutable list. Pass the same list object for as long as nothing changes: that skips comparing it
 * with the index. Of two equally good hits, the one earlier in the list comes first.
 */
public final class SearchIndex implements Closeable {
    private static final int LOCK_ATTEMPTS = 100;
    private static final int LOCK_PAUSE_MILLIS = 50;

    private final Path folder;
    private @Nullable Catalog catalog;
    private @Nullable Words words;

    /** Touches nothing until the first search. */
    public SearchIndex(Path folder) {
        this.folder = folder;
    }

    /**
     * Returns the best items that pass the filter. It first indexes whatever is new in the corpus, and answers even if
     * the folder is locked, damaged, read-only or full. A blank query has no hits.
     */
    public synchronized <T extends Searchable> Results<T> search(
            List<T> corpus, String query, Predicate<T> filter, int limit) throws IOException {
        if (corpus.isEmpty() || limit <= 0) {
            return new Results<>(List.of(), List.of());
        }
        try {
            return answer(corpus, query, filter, limit);
        } catch (IOException | RuntimeException damagedWhileOpen) {
            // Damage shows as any kind of exception. A failure with another cause will come again.
            catalog().distrust();
            return answer(corpus, query, filter, limit);
        }
    }

    /**
     * Brings the folder in line with the corpus. If another process is writing to it for more than five seconds, the
     * work is left to that one.
     *
     * @throws IOException if the folder cannot be written
     */
    public synchronized void update(List<? extends Searchable> corpus, Progress progress) throws IOException {
        catalog().distrust();
        for (int attempt = 1; catalog().save(corpus, progress) == DiskWriter.Outcome.BUSY; attempt++) {
            progress.report("Waiting for another process", attempt, LOCK_ATTEMPTS);
            if (attempt == LOCK_ATTEMPTS) {
                return;
            }
            pause();
        }
    }

    /** Saves what was indexed in memory, if that needs no waiting, and releases the files. */
    @Override
    public synchronized void close() {
        if (catalog != null) {
            catalog.close();
        }
    }

    private <T extends Searchable> Results<T> answer(List<T> corpus, String text, Predicate<T> filter, int limit)
            throws IOException {
        if (words == null) {
            words = new Words();
        }
        Query query = Query.of(text, words);
        if (query.phrase().isEmpty()) {
            return new Results<>(List.of(), List.of());
        }
        Ranking ranking = new Ranking(catalog().view(corpus), query, at -> filter.test(corpus.get(at)), words);
        List<Hit<T>> hits = new ArrayList<>();
        for (Hit<Integer> hit : ranking.best(Math.min(limit, corpus.size()))) {
            hits.add(new Hit<>(corpus.get(hit.item()), hit.score(), hit.excerpt()));
        }
        boolean cut = text.strip().length() > Query.LONGEST;
        return new Results<>(
                hits,
                cut ? List.of("Only the first " + Query.LONGEST + " characters of the query were used.") : List.of());
    }

    private Catalog catalog() {
        if (catalog == null) {
            catalog = new Catalog(folder);
        }
        return catalog;
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(LOCK_PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Indexing was interrupted");
        }
    }
}
