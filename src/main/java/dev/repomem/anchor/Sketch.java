package dev.repomem.anchor;

import java.util.Arrays;

/**
 * A similarity sketch of a text: 20 minimum hashes of its runs of three words, four bits of each.
 *
 * <p>The share of digits that two sketches have in common estimates the share of runs that the texts have in common.
 * White space and punctuation do not count. Sketches are stored in entry files, so version 1 can never change.
 */
final class Sketch {
    static final int DIGITS = 20;

    /** The digits that a file must share with a sketch to be taken for the same file under another name. */
    static final int SAME_FILE = 16;

    /** Stands for a folder, of which only the existence counts. */
    static final String FOLDER = "v1:folder";

    /** A text that shares no more digits than this with its sketch has been rewritten. */
    static final int REWRITTEN = 9;

    /** How much of a text counts. */
    static final int SKETCHED_BYTES = 1 << 20;

    private static final String VERSION = "v1:";
    private static final String OF_NO_WORDS = VERSION + "f".repeat(DIGITS);
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Sketch() {}

    static String of(byte[] text) {
        long[] least = new long[DIGITS];
        Arrays.fill(least, Long.MAX_VALUE);
        long first = 0;
        long second = 0;
        long word = 0;
        int end = Math.min(text.length, SKETCHED_BYTES);
        boolean marked = end > 2 && text[0] == (byte) 0xEF && text[1] == (byte) 0xBB && text[2] == (byte) 0xBF;
        for (int i = marked ? 3 : 0; i <= end; i++) {
            if (i < end && (text[i] < 0 || Character.isLetterOrDigit(text[i]))) {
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
        StringBuilder sketch = new StringBuilder(VERSION);
        for (long hash : least) {
            sketch.append(Character.forDigit((int) (hash & 0xf), 16));
        }
        return sketch.toString();
    }

    /** Tells whether this is a sketch of a text, in a version that this release can compare. */
    static boolean isKnown(String sketch) {
        return sketch.length() == VERSION.length() + DIGITS && sketch.startsWith(VERSION);
    }

    /** Tells whether a file can be recognised by this sketch; all empty files have the same. */
    static boolean isTelling(String sketch) {
        return isKnown(sketch) && !sketch.equals(OF_NO_WORDS);
    }

    /** Counts the digits in common. */
    static int shared(String one, String other) {
        int shared = 0;
        for (int i = VERSION.length(); isKnown(one) && isKnown(other) && i < one.length(); i++) {
            shared += one.charAt(i) == other.charAt(i) ? 1 : 0;
        }
        return shared;
    }

    /** Returns roughly how much of a text differs, in tens, or 0 for no more than edits or where it cannot tell. */
    static int percentRewritten(String before, String now) {
        int shared = shared(before, now);
        if (!isKnown(before) || !isKnown(now) || shared > REWRITTEN) {
            return 0;
        }
        // One digit in sixteen agrees by chance.
        double inBoth = Math.max(0, (16.0 * shared / DIGITS - 1) / 15);
        return 10 * (int) Math.round(10 * (1 - inBoth) / (1 + inBoth));
    }

    private static long scramble(long value) {
        long mixed = (value ^ (value >>> 32)) * MIX;
        mixed = (mixed ^ (mixed >>> 29)) * MIX;
        return mixed ^ (mixed >>> 32);
    }
}
