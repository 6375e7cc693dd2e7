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
    private static final float HEAD_SHARE = 0.2f;

    private final VectorTable vectors;
    private final VectorTable.Comparison comparison;
    private final Probe probe;

    Closeness(VectorTable vectors, Probe probe) throws IOException {
        if (!vectors.fits(probe.vector())) {
            throw new IOException("the model's vectors have changed their size; give the new model another name");
        }
        this.vectors = vectors;
        this.comparison = vectors.compare(probe.vector());
        this.probe = probe;
    }

    /** Returns the positions that are likely to be closest. */
    int[] candidates(int count, IntToDoubleFunction weight) {
        int[] candidates = comparison.candidates(count, weight);
        expect(candidates);
        return candidates;
    }

    /** Says which positions, beside the candidates, are about to be asked about. */
    void expect(int... positions) {
        for (int position : positions) {
            comparison.expect(position);
        }
    }

    boolean knows(int position) {
        return vectors.has(position);
    }

    /** Takes the probe as a question, which a text answers mostly by its best passage and partly by its first line. */
    float asAnswer(int position) {
        return rescale(
                HEAD_SHARE * comparison.headCosine(position) + (1 - HEAD_SHARE) * comparison.bestCosine(position));
    }

    /** Takes the probe as another text of the same kind. */
    float asTwin(int position) {
        return rescale(comparison.bestCosine(position));
    }

    private float rescale(float cosine) {
        return Math.max(0, (cosine - probe.baseline()) / (1 - probe.baseline()));
    }
}
