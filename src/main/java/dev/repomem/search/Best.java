package dev.repomem.search;

import java.util.function.IntToDoubleFunction;
import org.apache.lucene.util.LongHeap;

/** Picks the positions with the highest scores. */
final class Best {
    /** The most that a weight adds to a score, which is only enough to settle a near-tie. */
    static final float MOST_BONUS = 0.02f;

    private Best() {}

    /**
     * Returns up to {@code limit} positions with a positive score, best first, and the earlier of two equals first.
     *
     * @param weight multiplies a score: 0 to leave the position out, else from 1 to 1 + {@link #MOST_BONUS}. It is asked
     *     only about positions that could make the list
     */
    static int[] of(float[] scores, int limit, IntToDoubleFunction weight) {
        int size = Math.min(limit, scores.length);
        if (size <= 0) {
            return new int[0];
        }
        LongHeap heap = new LongHeap(size);
        float bar = 0;
        for (int position = 0; position < scores.length; position++) {
            if (scores[position] * (1 + MOST_BONUS) > bar) {
                float score = (float) (scores[position] * weight.applyAsDouble(position));
                if (score > bar) {
                    // The bits of positive floats sort as the numbers do.
                    heap.insertWithOverflow((long) Float.floatToRawIntBits(score) << 32 | (~position & 0xFFFFFFFFL));
                    bar = heap.size() == size ? Float.intBitsToFloat((int) (heap.top() >>> 32)) : 0;
                }
            }
        }
        int[] best = new int[heap.size()];
        for (int i = best.length - 1; i >= 0; i--) {
            best[i] = ~(int) heap.pop();
        }
        return best;
    }
}
