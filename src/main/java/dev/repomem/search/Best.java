package dev.repomem.search;

import java.util.function.IntPredicate;
import org.apache.lucene.util.LongHeap;

/** Picks the positions with the highest scores. */
final class Best {
    private Best() {}

    /**
     * Returns up to {@code limit} positions with a positive score, best first, and the earlier of two equals first. The
     * filter is asked only about those that could make the list.
     */
    static int[] of(float[] scores, int limit, IntPredicate filter) {
        int size = Math.min(limit, scores.length);
        if (size <= 0) {
            return new int[0];
        }
        LongHeap heap = new LongHeap(size);
        float bar = 0;
        for (int position = 0; position < scores.length; position++) {
            if (scores[position] > bar && filter.test(position)) {
                // The bits of positive floats sort as the numbers do.
                heap.insertWithOverflow(
                        (long) Float.floatToRawIntBits(scores[position]) << 32 | (~position & 0xFFFFFFFFL));
                if (heap.size() == size) {
                    bar = Float.intBitsToFloat((int) (heap.top() >>> 32));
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
