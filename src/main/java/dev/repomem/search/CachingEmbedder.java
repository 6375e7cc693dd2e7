package dev.repomem.search;

import dev.repomem.search.Embedder.Patience;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.IOUtils;

/** Embeds only the passages that no process has embedded before, or is embedding now. Thread-safe. */
final class CachingEmbedder {
    private static final int PAUSE_MILLIS = 5;
    /** After this many pauses a claim's holder is taken to be stuck, and its work is done again. */
    private static final int BRIEF_PAUSES = 400;

    private static final int LONG_PAUSES = 2000;

    private final Embedder embedder;
    private final VectorCache cache;

    CachingEmbedder(Embedder embedder, VectorCache cache) {
        this.embedder = embedder;
        this.cache = cache;
    }

    /** Returns one vector for each passage. An interrupt stops it between batches, and what is done stays cached. */
    List<Vector> embed(List<String> passages, Patience patience) throws IOException {
        List<String> distinct = List.copyOf(new LinkedHashSet<>(passages));
        Map<String, Vector> done = new HashMap<>();
        int pausesLeft = patience == Patience.BRIEF ? BRIEF_PAUSES : LONG_PAUSES;
        for (int from = 0; from < distinct.size(); from += embedder.batchSize()) {
            Background.stopIfInterrupted();
            List<String> batch = distinct.subList(from, Math.min(distinct.size(), from + embedder.batchSize()));
            embedUnclaimed(batch, done, patience);
            while (!done.keySet().containsAll(batch)) {
                if (pausesLeft-- > 0) {
                    Background.pause(PAUSE_MILLIS);
                    embedUnclaimed(batch, done, patience);
                } else {
                    embedMissing(batch, done, patience);
                }
            }
        }
        return passages.stream().map(done::get).toList();
    }

    private void embedUnclaimed(List<String> batch, Map<String, Vector> done, Patience patience) throws IOException {
        List<Closeable> claims = new ArrayList<>();
        List<String> claimed = new ArrayList<>();
        try {
            for (String passage : batch) {
                Closeable claim = done.containsKey(passage) ? null : cache.claim(passage);
                if (claim != null) {
                    claims.add(claim);
                    claimed.add(passage);
                }
            }
            embedMissing(claimed, done, patience);
        } finally {
            IOUtils.closeWhileHandlingException(claims);
        }
    }

    private void embedMissing(List<String> batch, Map<String, Vector> done, Patience patience) throws IOException {
        List<String> missing = new ArrayList<>();
        for (String passage : batch) {
            if (done.computeIfAbsent(passage, cache::find) == null) {
                missing.add(passage);
            }
        }
        List<Vector> vectors = missing.isEmpty() ? List.of() : embedder.embed(missing, patience);
        for (int i = 0; i < missing.size(); i++) {
            cache.add(missing.get(i), vectors.get(i));
            done.put(missing.get(i), vectors.get(i));
        }
    }
}
