package dev.repomem.search;

import dev.repomem.search.Meaning.Probe;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How close in meaning the texts of a view are to one probe, on the bundled model's scale: about 0 for unrelated texts
 * and 1 for the same.
 *
 * <p>There is no nearest-neighbour graph. Comparing signs picks the candidates from ten thousand texts in under a
 * millisecond, honours any filter, and leaves nothing to build.
 */
final class Closeness {
    private final @Nullable Embedding[] embeddings;
    private final Probe probe;

    Closeness(@Nullable Embedding[] embeddings, Probe probe) {
        this.embeddings = embeddings;
        this.probe = probe;
    }

    /** Returns the positions that are likely to be closest. */
    int[] candidates(int count, IntToDoubleFunction weight) {
        float[] agreements = new float[embeddings.length];
        for (int position = 0; position < embeddings.length; position++) {
            Embedding embedding = embeddings[position];
            agreements[position] = embedding == null ? 0 : 1 + embedding.bestAgreement(probe.vector());
        }
        return Best.of(agreements, count, weight);
    }

    boolean knows(int position) {
        return embeddings[position] != null;
    }

    /** Takes the probe as a question. */
    float asAnswer(int position) {
        return rescale(Objects.requireNonNull(embeddings[position]).closeness(probe.vector()));
    }

    /** Takes the probe as another text of the same kind. */
    float asTwin(int position) {
        return rescale(Objects.requireNonNull(embeddings[position]).bestCosine(probe.vector()));
    }

    private float rescale(float cosine) {
        return Math.max(0, (cosine - probe.baseline()) / (1 - probe.baseline()));
    }
}
