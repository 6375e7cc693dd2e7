package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds credentials in prose, commands, configuration and code.
 *
 * <p>Some give themselves away by their form: {@link TokenFormats}, {@link PrivateKeys} and {@link Urls}. The others
 * need a telling word nearby: {@link Phrases} and {@link Commands} say how firmly the text points at a value, {@link
 * Shape} says what the value looks like, and {@link Clue} weighs the two. The rules are the tables in {@link
 * TokenTable}, {@link WordTable}, {@link Commands} and {@link Urls}.
 *
 * <p>Time is linear in the text's length: a rule looks a bounded way around its anchor, and reads further only to
 * finish a value that it has accepted. There are no regular expressions and no lambdas, which hooks would pay for at
 * every start.
 */
public final class Detector {
    private static final String MARK_START = "[redacted: ";
    private static final int LONGEST_KIND = 40;

    /** Text settles in two passes, rarely three. The limit keeps the time linear for text that is made not to. */
    private static final int MOST_PASSES = 6;

    private Detector() {}

    /**
     * Returns the credentials in a text, in order and never overlapping. Safe to call from any thread.
     *
     * <p>A {@code [redacted: kind]} mark is never part of a finding, and the text that has such a mark in place of each
     * finding has no findings.
     */
    public static List<Finding> scan(String text) {
        List<Finding> marks = marks(text);
        List<Finding> found = List.of();
        // Masking a long value can bring another within reach of a telling word, so look again at what would be left.
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            List<Finding> more = scanAround(text, inOrder(marks, found));
            if (more.isEmpty()) {
                break;
            }
            found = inOrder(found, more);
        }
        return List.copyOf(found);
    }

    /** Scans the text with one {@link Text#MARK} in place of each hidden span, and answers in its own offsets. */
    private static List<Finding> scanAround(String text, List<Finding> hidden) {
        if (hidden.isEmpty()) {
            return Pass.over(text);
        }
        StringBuilder rest = new StringBuilder(text.length());
        int from = 0;
        for (Finding span : hidden) {
            rest.append(text, from, span.start()).append(Text.MARK);
            from = span.end();
        }
        rest.append(text, from, text.length());

        List<Finding> found = new ArrayList<>();
        int passed = 0;
        int shift = 0;
        for (Finding finding : Pass.over(rest.toString())) {
            while (passed < hidden.size() && hidden.get(passed).start() < finding.start() + shift) {
                Finding span = hidden.get(passed++);
                shift += span.end() - span.start() - 1;
            }
            found.add(new Finding(finding.kind(), finding.start() + shift, finding.end() + shift));
        }
        return found;
    }

    private static List<Finding> marks(String text) {
        List<Finding> marks = new ArrayList<>();
        for (int at = text.indexOf(MARK_START); at >= 0; at = text.indexOf(MARK_START, at + 1)) {
            int kind = at + MARK_START.length();
            int end = kind;
            while (end < text.length() && end - kind < LONGEST_KIND && isKindChar(text.charAt(end))) {
                end++;
            }
            if (end > kind && text.startsWith("]", end)) {
                marks.add(new Finding(text.substring(kind, end), at, end + 1));
            }
        }
        return marks;
    }

    private static boolean isKindChar(char c) {
        return Text.isLower(c) || c == '-';
    }

    private static List<Finding> inOrder(List<Finding> some, List<Finding> others) {
        List<Finding> all = new ArrayList<>(some);
        all.addAll(others);
        Findings.sort(all);
        return all;
    }
}
