package dev.repomem.search;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a text into the passages that are embedded, each short enough for a small model to take in. A change here needs
 * a new {@link DiskIndex#FORMAT}.
 */
final class Passages {
    /** In quarters of a token, roughly, which is what a Latin letter costs. */
    private static final int BUDGET = 4 * 200;

    private static final int LONGEST_HEAD = 300;
    private static final int WORD_REACH = 40;

    private Passages() {}

    /**
     * Takes a text laid out as in {@link Analysis}, and returns at least two passages: its first line alone, then the
     * pieces of its body, each after that line for context.
     */
    static List<String> of(String text) {
        int body = Math.min(Analysis.bodyStart(text), LONGEST_HEAD);
        body -= Character.isHighSurrogate(text.charAt(body - 1)) ? 1 : 0;
        String head = text.substring(0, body);
        int total = 0;
        for (int i = body; i < text.length(); i++) {
            total += cost(text.charAt(i));
        }
        // Equal shares leave no scrap at the end.
        int share = total / (total / BUDGET + 1);
        List<String> passages = new ArrayList<>();
        passages.add(nonBlank(head));
        int start = body;
        do {
            int end = end(text, start, share);
            passages.add(nonBlank(head + text.substring(start, end)));
            start = end;
        } while (start < text.length());
        return passages;
    }

    /** Some endpoints refuse an empty text. */
    private static String nonBlank(String passage) {
        return passage.isBlank() ? "-" : passage.strip();
    }

    private static int end(String text, int start, int share) {
        int end = start;
        for (int spent = 0; end < text.length() && spent <= share; end++) {
            spent += cost(text.charAt(end));
        }
        int reach = Math.min(text.length(), end + WORD_REACH);
        while (end < reach && !Character.isWhitespace(text.charAt(end))) {
            end++;
        }
        if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
            end++;
        }
        return text.length() - end < WORD_REACH ? text.length() : end;
    }

    private static int cost(char c) {
        if (c < 0x80) {
            return c <= ' ' || Character.isLetter(c) ? 1 : 3;
        }
        return 4;
    }
}
