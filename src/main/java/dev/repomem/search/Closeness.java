package dev.repomem.search;

import dev.repomem.search.Meaning.Probe;
import java.io.IOException;
import java.util.function.IntToDoubleFunction;

/**
 * How close in meaning the texts of a view are to one probe, on the bundled model's scale: about 0 for unrelated texts
 * and 1 for the same.
 *
 * <p>There is no nearest-neighbour graph. Comparing signs picks the candidates in less time than the model
 * takes for the query, honours any filter, and leaves nothing to build.
 */
final class Closeness {
    private final VectorTable vectors;
    private final Probe probe;

    Closeness(VectorTable vectors, Probe probe) throws IOException {
        if (!vectors.fits(probe.vector())) {
            throw new IOException("the model's vectors have changed their size; give the new model another name");
        }
        this.vectors = vectors;
        this.probe = probe;
    }

    /** Returns the positions that are likely to be closest. */
    int[] candidates(int count, IntToDoubleFunction weight) {
        return Best.of(vectors.agreements(probe.vector()), count, weight);
    }

    boolean knows(int position) {
        return vectors.has(position);
    }

    /** Takes the probe as a question. */
    float asAnswer(int position) {
        return rescale(vectors.get(position).closeness(probe.vector()));
    }

    /** Takes the probe as another text of the same kind. */
    float asTwin(int position) {
        return rescale(vectors.get(position).bestCosine(probe.vector()));
    }

    private float rescale(float cosine) {
        return Math.max(0, (cosine - probe.baseline()) / (1 - probe.baseline()));
    }
}
