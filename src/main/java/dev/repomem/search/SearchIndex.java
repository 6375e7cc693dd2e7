package dev.repomem.search;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches a corpus, with a folder as its cache. Thread-safe, and any number of processes may share the folder.
 * Constructing it touches nothing. {@link PostgresIndexes} makes one that has a database in place of the folder.
 *
 * <p>A corpus is an immutable list. Pass the same list object for as long as nothing changes: that skips comparing it
 * with the index. Of two equally good hits, the one earlier in the list comes first.
 */
public final class SearchIndex implements Closeable {
    private static final int WRITE_ATTEMPTS = 100;
    private static final int WRITE_PAUSE_MILLIS = 50;
    private static final int LOCK_WAIT_MILLIS = 250;

    private final Supplier<Catalog> catalogs;
    private final Optional<Meaning> meaning;
    private final Background upkeep = new Background();

    /** Guards the catalog, its views and the splitter. Fair, or a busy caller of a server would starve the others. */
    private final ReentrantLock lock = new ReentrantLock(true);

    private @Nullable Catalog catalog;
    private @Nullable Words splitter;

    /** Searches by keywords only. */
    public SearchIndex(Path folder) {
        this(() -> new DiskCatalog(folder, "", new HashMap<>()), Optional.empty());
    }

    /**
     * Searches by keywords and meaning.
     *
     * @param embedder stays the caller's to close, after this index
     * @param vectorCacheFolder may be shared by any indexes, models and processes
     */
    public SearchIndex(Path folder, Embedder embedder, Path vectorCacheFolder) {
        Map<String, Embedding> unsaved = new ConcurrentHashMap<>();
        this.catalogs = () -> new DiskCatalog(folder, embedder.id(), unsaved);
        this.meaning = Optional.of(new Meaning(embedder, new DiskVectors(vectorCacheFolder, embedder.id(), unsaved)));
    }

    /** Asks for the catalog once, when it is first needed. */
    SearchIndex(Supplier<Catalog> catalogs, Optional<Meaning> meaning) {
        this.catalogs = catalogs;
        this.meaning = meaning;
    }

    /**
     * Returns the best items that pass the filter. It first indexes whatever is new in the corpus, and answers even if
     * the folder is locked, damaged, read-only or full. While many vectors are missing, or if the model fails, it goes by
     * keywords and says so. A blank query has no hits.
     */
    public <T extends Searchable> Results<T> search(List<T> corpus, String query, Predicate<T> filter, int limit)
            throws IOException {
        if (corpus.isEmpty() || limit <= 0) {
            return new Results<>(List.of(), List.of());
        }
        lock.lock();
        try {
            return despiteDamage(() -> answer(corpus, query, filter, Math.min(limit, corpus.size())));
        } finally {
            lock.unlock();
        }
    }

    /** As {@link #search}, but returns only the items that clear a bar, without excerpts. */
    public <T extends Searchable> List<Hit<T>> relevant(
            List<T> corpus, String text, Bar bar, Predicate<T> filter, int limit) throws IOException {
        lock.lock();
        try {
            return despiteDamage(() -> {
                Query query = Query.of(text, splitter());
                if (query.words().isEmpty() || corpus.stream().noneMatch(filter)) {
                    return List.of();
                }
                View view = catalog().view(corpus);
                Optional<Closeness> closeness =
                        bar == Bar.ANY_WORD ? Optional.empty() : closeness(view, query, new ArrayList<>());
                return items(corpus, new Relevance(view, query).best(bar, limit, closeness, weights(corpus, filter)));
            });
        } finally {
            lock.unlock();
        }
    }

    /**
     * Returns the items that say much the same as a text, or contradict it, most similar first. The text's vectors are
     * cached, so an item with that text is not embedded again.
     *
     * <p>This is a courtesy that never waits for much indexing. Such work goes to the background, and until it is done
     * the answer may be incomplete.
     */
    public <T extends Searchable> List<Hit<T>> similar(List<T> corpus, SearchText text, Predicate<T> filter, int limit)
            throws IOException {
        if (corpus.isEmpty() || limit <= 0) {
            return List.of();
        }
        String flat = Analysis.flatten(text);
        Optional<Meaning.Probe> probe = meaning.flatMap(known -> known.probe(flat));
        if (!tryLock()) {
            return List.of();
        }
        try {
            return despiteDamage(() -> compare(corpus, flat, probe, filter, Math.min(limit, corpus.size())));
        } finally {
            lock.unlock();
        }
    }

    /**
     * Brings the folder in line with the corpus: first the words, then the vectors. If another process writes to it for
     * more than five seconds, the saving is left to that one.
     *
     * @throws IOException if the folder cannot be written or the model fails; what was done until then is kept
     */
    public void update(List<? extends Searchable> corpus, Progress progress) throws IOException {
        lock.lock();
        try {
            catalog().distrust();
            save(corpus, progress);
            if (meaning.isPresent()) {
                View view = catalog().view(corpus);
                try {
                    meaning.get().complete(view, progress);
                } catch (IOException e) {
                    throw new IOException("Only keywords were indexed, because " + e.getMessage(), e);
                }
                save(corpus, Progress.NONE);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Stops the background work, saves what is only in memory if that needs no waiting, and releases the files. */
    @Override
    public void close() {
        upkeep.close();
        lock.lock();
        try {
            meaning.ifPresent(Meaning::close);
            if (catalog != null) {
                catalog.close();
            }
        } finally {
            lock.unlock();
        }
    }

    private <T extends Searchable> Results<T> answer(List<T> corpus, String text, Predicate<T> filter, int limit)
            throws IOException {
        Query query = Query.of(text, splitter());
        List<String> remarks = new ArrayList<>();
        if (query.phrase().isEmpty()) {
            return new Results<>(List.of(), remarks);
        }
        if (text.strip().length() > Query.LONGEST) {
            remarks.add("Only the first " + Query.LONGEST + " characters of the query were used.");
        }
        View view = catalog().view(corpus);
        Optional<Closeness> closeness = closeness(view, query, remarks);
        Ranking ranking = new Ranking(view, query, weights(corpus, filter), splitter());
        return new Results<>(items(corpus, ranking.best(limit, closeness, remarks)), remarks);
    }

    private Optional<Closeness> closeness(View view, Query query, List<String> remarks) throws IOException {
        Optional<Closeness> closeness = meaning.isEmpty() || query.words().isEmpty()
                ? Optional.empty()
                : meaning.get().search(view, query.text(), remarks);
        if (closeness.isPresent()
                && !meaning.orElseThrow().isCatchingUp()
                && catalog().hasManyUnsavedVectors()) {
            later(() -> catalog().saveVectors());
        }
        return closeness;
    }

    private <T extends Searchable> List<Hit<T>> compare(
            List<T> corpus, String text, Optional<Meaning.Probe> probe, Predicate<T> filter, int limit)
            throws IOException {
        View view = catalog().quickView(corpus);
        if (view.missing().size() > Catalog.QUICK_SIZE) {
            later(() -> catalog().view(corpus));
        }
        Optional<Closeness> closeness = meaning.isEmpty() || probe.isEmpty()
                ? Optional.empty()
                : meaning.get().compare(view, probe.get());
        return items(corpus, new Similarity(view, text, splitter()).best(limit, closeness, weights(corpus, filter)));
    }

    /** Does work on the catalog in the background, unless the lock stays taken; the need will then be seen again. */
    private void later(IORunnable work) {
        upkeep.start(() -> {
            if (tryLock()) {
                try {
                    work.run();
                } finally {
                    lock.unlock();
                }
            }
        });
    }

    private void save(List<? extends Searchable> corpus, Progress progress) throws IOException {
        for (int attempt = 1; attempt <= WRITE_ATTEMPTS; attempt++) {
            if (catalog().save(corpus, progress)) {
                return;
            }
            progress.report("Waiting for another process", attempt, WRITE_ATTEMPTS);
            Background.pause(WRITE_PAUSE_MILLIS);
        }
    }

    private <R> R despiteDamage(IOSupplier<R> reading) throws IOException {
        try {
            return confirmed(reading.get());
        } catch (IOException | RuntimeException damagedWhileOpen) {
            // Damage shows as any kind of exception. A failure with another cause will come again.
            catalog().distrust();
            return confirmed(reading.get());
        }
    }

    private <R> R confirmed(R answer) throws IOException {
        if (catalog != null) {
            catalog.confirm();
        }
        return answer;
    }

    private boolean tryLock() throws InterruptedIOException {
        try {
            return lock.tryLock(LOCK_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The search was interrupted");
        }
    }

    private Catalog catalog() {
        if (catalog == null) {
            catalog = catalogs.get();
        }
        return catalog;
    }

    private Words splitter() {
        if (splitter == null) {
            splitter = new Words();
        }
        return splitter;
    }

    private static <T extends Searchable> IntToDoubleFunction weights(List<T> corpus, Predicate<T> filter) {
        return position -> {
            T item = corpus.get(position);
            return filter.test(item) ? 1 + Best.MOST_BONUS * Math.max(0, Math.min(1, item.use())) : 0;
        };
    }

    private static <T> List<Hit<T>> items(List<T> corpus, List<Hit<Integer>> hits) {
        List<Hit<T>> items = new ArrayList<>();
        for (Hit<Integer> hit : hits) {
            items.add(new Hit<>(corpus.get(hit.item()), hit.score(), hit.excerpt()));
        }
        return items;
    }
}
