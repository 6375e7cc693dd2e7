package dev.repomem.search;

import dev.repomem.search.Embedder.Patience;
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
    private final VectorStore store;

    CachingEmbedder(Embedder embedder, VectorStore store) {
        this.embedder = embedder;
        this.store = store;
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
        VectorStore.Claim claim = store.claim(undone(batch, done));
        try {
            embedMissing(claim.passages(), done, patience);
        } finally {
            IOUtils.closeWhileHandlingException(claim.release());
        }
    }

    private void embedMissing(List<String> batch, Map<String, Vector> done, Patience patience) throws IOException {
        done.putAll(store.find(undone(batch, done)));
        List<String> missing = undone(batch, done);
        if (!missing.isEmpty()) {
            List<Vector> vectors = embedder.embed(missing, patience);
            Map<String, Vector> added = new HashMap<>();
            for (int i = 0; i < missing.size(); i++) {
                added.put(missing.get(i), vectors.get(i));
            }
            store.add(added);
            done.putAll(added);
        }
    }

    private static List<String> undone(List<String> batch, Map<String, Vector> done) {
        List<String> undone = new ArrayList<>(batch);
        undone.removeIf(done::containsKey);
        return undone;
    }
}
