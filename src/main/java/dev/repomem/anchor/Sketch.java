package dev.repomem.anchor;

import java.util.Arrays;

/**
 * A similarity sketch of a text: 20 minimum hashes of its runs of three words, four bits of each.
 *
 * <p>The share of digits that two sketches have in common estimates the share of runs that the texts have in common.
 * White space and punctuation do not count. Sketches are stored in entry files, so version 1 can never change.
 */
final class Sketch {
    private static final int DIGITS = 20;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Sketch() {}

    static String of(byte[] text) {
        long[] least = new long[DIGITS];
        Arrays.fill(least, Long.MAX_VALUE);
        long first = 0;
        long second = 0;
        long word = 0;
        for (int i = 0; i <= text.length; i++) {
            if (i < text.length && (text[i] < 0 || Character.isLetterOrDigit(text[i]))) {
                word = word * 257 + (text[i] & 0xff);
            } else if (word != 0) {
                long run = scramble(scramble(scramble(first) + second) + word);
                for (int digit = 0; digit < DIGITS; digit++) {
                    least[digit] = Math.min(least[digit], scramble(run + digit * MIX));
                }
                first = second;
                second = word;
                word = 0;
            }
        }
        StringBuilder sketch = new StringBuilder("v1:");
        for (long hash : least) {
            sketch.append(Character.forDigit((int) (hash & 0xf), 16));
        }
        return sketch.toString();
    }

    private static long scramble(long value) {
        long mixed = (value ^ (value >>> 32)) * MIX;
        mixed = (mixed ^ (mixed >>> 29)) * MIX;
        return mixed ^ (mixed >>> 32);
    }
}
