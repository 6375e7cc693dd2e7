package dev.repomem.search;

import java.text.Normalizer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/** Removes the differences that a search ignores: letter case, accents, width and the kind of white space. */
final class Folding {
    /** Filled on first use of each character. Threads that race write the same value. */
    private static final char[] FOLDED = new char[Character.MAX_VALUE + 1];

    private Folding() {}

    /** Folds character by character, so that an offset in the result is an offset in the text. */
    static String fold(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char known = FOLDED[chars[i]];
            chars[i] = known != 0 ? known : learn(chars[i]);
        }
        return new String(chars);
    }

    /** Spells out the letters of a folded word that stand for several, such as ß and æ. */
    static String spellOut(String word) {
        if (isBelow(0x80, word)) {
            return word;
        }
        char[] spelled = new char[4 * word.length()];
        return new String(spelled, 0, ASCIIFoldingFilter.foldToASCII(word.toCharArray(), 0, spelled, 0, word.length()));
    }

    /** Joins accents to their letters. */
    static String compose(String text) {
        if (isBelow(0x300, text)) {
            return text;
        }
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static boolean isBelow(int limit, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= limit) {
                return false;
            }
        }
        return true;
    }

    private static char learn(char c) {
        boolean space = Character.isWhitespace(c) || Character.isSpaceChar(c);
        FOLDED[c] = space ? ' ' : Character.toLowerCase(Character.toUpperCase(c < 0x80 ? c : plain(c)));
        return FOLDED[c];
    }

    private static char plain(char c) {
        char[] ascii = new char[4];
        if (ASCIIFoldingFilter.foldToASCII(new char[] {c}, 0, ascii, 0, 1) == 1 && ascii[0] != c) {
            return ascii[0];
        }
        String parts = Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKD);
        boolean accented = parts.length() > 1 && parts.charAt(1) >= 0x300 && parts.charAt(1) <= 0x36F;
        return parts.length() == 1 || accented ? parts.charAt(0) : c;
    }
}
