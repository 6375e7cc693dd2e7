package dev.repomem.search;

import dev.repomem.search.Embedder.Patience;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gets the texts of a view their vectors: from the index, else from the cache, else from the model. A few are embedded
 * at once and many in the background. Methods that take a view need the lock that guards it.
 */
final class Meaning implements Closeable {
    private static final String STAGE = "Computing vectors";
    /** The most passages that a search waits for: some two dozen entries. */
    private static final int SMALL_BACKLOG = 48;
    /** The most that a write waits for, beside its own. */
    private static final int TINY_BACKLOG = 4;
    /** The share of texts that must have vectors before ranking by them is fair to the rest. */
    private static final double ENOUGH = 0.9;
    /** A long new text is compared by its first line and the start of its body. */
    private static final int PASSAGES_COMPARED = 2;

    private final Embedder embedder;
    private final VectorStore store;
    private final CachingEmbedder cachingEmbedder;
    private final Background background = new Background();

    private @Nullable VectorTable table;

    /** A vector to look for, and the model's {@linkplain Embedder#baseline baseline}. */
    record Probe(Vector vector, float baseline) {}

    private record Job(String key, List<String> passages) {}

    Meaning(Embedder embedder, VectorStore store) {
        this.embedder = embedder;
        this.store = store;
        this.cachingEmbedder = new CachingEmbedder(embedder, store);
    }

    /** Prepares a search by meaning, or adds a remark that says why there is none, or only a partial one. */
    Optional<Closeness> search(View view, String query, List<String> remarks) throws IOException {
        List<Integer> gaps = gaps(view);
        Optional<List<Job>> backlog = smallBacklog(view, gaps);
        try {
            if (backlog.isPresent()) {
                embed(backlog.get(), Patience.BRIEF);
            } else if (!catchUp(view, remarks)) {
                return Optional.empty();
            }
            Probe probe = new Probe(embedder.recallQuery(query), embedder.baseline());
            return closeness(view, probe);
        } catch (IOException e) {
            remarks.add("Only keywords were searched, because " + e.getMessage() + ".");
            if (backlog.isPresent()) {
                // What a short wait did not achieve, patience may.
                catchUpLater(view, gaps(view));
            }
            return Optional.empty();
        }
    }

    /** Embeds a text that is about to join the corpus, which will then find its vectors cached. Needs no lock. */
    Optional<Probe> probe(String text) {
        List<String> passages = Passages.of(text).subList(0, PASSAGES_COMPARED);
        try {
            return Optional.of(
                    new Probe(cachingEmbedder.embed(passages, Patience.BRIEF).get(1), embedder.baseline()));
        } catch (IOException saidByTheNextSearch) {
            return Optional.empty();
        }
    }

    /** Compares a probe with the texts that have vectors or can have them at once, and leaves the rest for later. */
    Optional<Closeness> compare(View view, Probe probe) throws IOException {
        List<Integer> gaps = gaps(view);
        List<Job> jobs = gaps.size() > Catalog.OVERLAY_SIZE
                ? List.of()
                : smallBacklog(view, gaps).orElse(List.of());
        try {
            if (jobs.stream().mapToInt(job -> job.passages().size()).sum() <= TINY_BACKLOG) {
                embed(jobs, Patience.BRIEF);
            }
            return closeness(view, probe);
        } catch (IOException saidByTheNextSearch) {
            return Optional.empty();
        }
    }

    boolean isCatchingUp() {
        return background.isRunning();
    }

    /** Embeds everything that lacks vectors, on all cores. */
    void complete(View view, Progress progress) throws IOException {
        background.close();
        embedItems(view.items(gaps(view)), Integer.MAX_VALUE, progress);
        // Asking is what makes the table take them in.
        gaps(view);
    }

    @Override
    public void close() {
        background.close();
        store.close();
        table = null;
    }

    private VectorTable table(View view) {
        if (table == null || !table.view().equals(view)) {
            table = store.table(view);
        }
        return table;
    }

    private List<Integer> gaps(View view) {
        return table(view).gaps();
    }

    /** Takes in what has just been embedded, and leaves what is still missing to the background. */
    private Optional<Closeness> closeness(View view, Probe probe) throws IOException {
        catchUpLater(view, gaps(view));
        return Optional.of(new Closeness(table(view), probe));
    }

    /** Fills gaps from the cache, and returns what is left to embed unless that proves to be much. */
    private Optional<List<Job>> smallBacklog(View view, List<Integer> gaps) throws IOException {
        if (gaps.size() > SMALL_BACKLOG && background.isRunning()) {
            return Optional.empty();
        }
        List<Job> jobs = new ArrayList<>();
        int misses = 0;
        gaps.forEach(view::expectText);
        for (int position : gaps) {
            Job job = new Job(
                    view.doc(position).key(), Passages.of(view.doc(position).text()));
            Map<String, Vector> cached = store.find(job.passages());
            List<Vector> vectors = job.passages().stream()
                    .filter(cached::containsKey)
                    .map(cached::get)
                    .toList();
            misses += job.passages().size() - vectors.size();
            if (misses > SMALL_BACKLOG) {
                return Optional.empty();
            }
            if (vectors.size() == job.passages().size()) {
                store.assign(job.key(), job.passages(), vectors);
            } else {
                jobs.add(job);
            }
        }
        return Optional.of(jobs);
    }

    /** Leaves the gaps to the background, says so, and tells whether there are enough vectors to go on with. */
    private boolean catchUp(View view, List<String> remarks) throws IOException {
        List<Integer> gaps = gaps(view);
        Optional<String> failure = background.failure();
        if (failure.isPresent()) {
            throw new IOException(failure.get());
        }
        catchUpLater(view, gaps);
        boolean enough = view.size() - gaps.size() >= ENOUGH * view.size();
        if (!gaps.isEmpty()) {
            remarks.add("Vectors are catching up in the background (" + (view.size() - gaps.size()) + " of "
                    + view.size() + " entries done), so " + (enough ? "the rest were" : "entries were")
                    + " searched by keywords only." + store.advice());
        }
        return enough;
    }

    private void catchUpLater(View view, List<Integer> gaps) {
        if (!gaps.isEmpty() && !background.isRunning()) {
            List<Searchable> items = view.items(gaps);
            background.start(() -> embedder.inTurn(() -> embedItems(items, 1, Progress.NONE)));
        }
    }

    /** Reads the items themselves rather than the index, and so needs no lock. */
    private void embedItems(List<Searchable> items, int threads, Progress progress) throws IOException {
        int size = embedder.batchSize();
        List<List<Searchable>> batches = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            batches.add(items.subList(from, Math.min(items.size(), from + size)));
        }
        new Parallel<List<Searchable>>(batches, () -> this::embedBatch)
                .run(Math.min(threads, batches.size()), count -> progress.report(STAGE, count * size, items.size()));
        progress.report(STAGE, items.size(), items.size());
    }

    private void embedBatch(List<Searchable> items) throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Searchable item : items) {
            item.text().ifPresent(text -> jobs.add(new Job(item.key(), Passages.of(Analysis.flatten(text)))));
        }
        embed(jobs, Patience.LONG);
    }

    private void embed(List<Job> jobs, Patience patience) throws IOException {
        List<String> passages = new ArrayList<>();
        jobs.forEach(job -> passages.addAll(job.passages()));
        List<Vector> vectors = cachingEmbedder.embed(passages, patience);
        int from = 0;
        for (Job job : jobs) {
            store.assign(
                    job.key(),
                    job.passages(),
                    vectors.subList(from, from + job.passages().size()));
            from += job.passages().size();
        }
    }
}
