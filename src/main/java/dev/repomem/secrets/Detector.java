package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds credentials in prose, commands, configuration and code.
 *
 * <p>Some give themselves away by their form: {@link TokenFormats}, {@link PrivateKeys} and {@link Urls}. The others
 * need a telling word nearby: {@link Phrases}, {@link Commands} and {@link Calls} say how firmly the text points at a
 * value, {@link Shape} says what the value looks like, and {@link Clue} weighs the two. {@link Vicinity} catches the
 * most striking values where the grammar is unknown. The rules are the tables in {@link TokenTable}, {@link WordTable},
 * {@link CommandTable}, {@link Notation} and {@link Urls}.
 *
 * <p>Time is linear in the text's length: a rule looks a bounded way around its anchor, and reads further only to
 * finish a value that it has accepted. There are no regular expressions and no lambdas, which hooks would pay for at
 * every start.
 */
public final class Detector {
    /** Text settles in two passes, rarely three. The limit keeps the time linear for text that is made not to. */
    private static final int MOST_PASSES = 6;

    /** The budget that the passes share. Notes take about 6. */
    static final int READS_PER_CHAR = 24;

    /** A text this short gets all its passes, whatever they cost. */
    private static final int SHORT_TEXT = 16 * 1024;

    private Detector() {}

    /**
     * Returns the credentials in a text, in order and never overlapping. Safe to call from any thread.
     *
     * <p>A {@code [redacted: kind]} mark is never part of a finding, and the text that has such a mark in place of each
     * finding has no findings. The exception is a long text that consists of little but telling words: see {@link Pass}.
     */
    public static List<Finding> scan(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isInvisible(text.charAt(i))) {
                return scanAsShown(text);
            }
        }
        return scanVisible(text);
    }

    /** Pages and chats put such chars into a long word so that it can wrap, and they are copied with it. */
    private static boolean isInvisible(char c) {
        return c >= '\u00AD' && Character.getType(c) == Character.FORMAT;
    }

    private static List<Finding> scanAsShown(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        int[] offsets = new int[text.length()];
        for (int i = 0; i < text.length(); i++) {
            if (!isInvisible(text.charAt(i))) {
                offsets[shown.length()] = i;
                shown.append(text.charAt(i));
            }
        }
        List<Finding> found = new ArrayList<>();
        for (Finding finding : scanVisible(shown.toString())) {
            found.add(new Finding(finding.kind(), offsets[finding.start()], offsets[finding.end() - 1] + 1));
        }
        return List.copyOf(found);
    }

    private static List<Finding> scanVisible(String text) {
        List<Finding> marks = marks(text);
        List<Finding> found = List.of();
        long budget = (long) READS_PER_CHAR * text.length();
        // Masking a long value can bring another within reach of a telling word, so look again at what would be left.
        for (int pass = 0; pass < MOST_PASSES && (budget > 0 || text.length() < SHORT_TEXT); pass++) {
            List<Finding> hidden = inOrder(marks, found);
            Text rest = new Text(without(hidden, text));
            List<Finding> more = Pass.over(rest, (int) Math.max(0, budget / Math.max(1, rest.length())));
            if (more.isEmpty()) {
                break;
            }
            found = inOrder(found, shiftedPast(hidden, more));
            budget -= rest.reads();
        }
        return List.copyOf(found);
    }

    /** Returns the text with one {@link Text#MARK} in place of each hidden span. */
    private static String without(List<Finding> hidden, String text) {
        if (hidden.isEmpty()) {
            return text;
        }
        StringBuilder rest = new StringBuilder(text.length());
        int from = 0;
        for (Finding span : hidden) {
            rest.append(text, from, span.start()).append(Text.MARK);
            from = span.end();
        }
        return rest.append(text, from, text.length()).toString();
    }

    /** Gives what was found in such a text the offsets of the whole text. */
    private static List<Finding> shiftedPast(List<Finding> hidden, List<Finding> found) {
        List<Finding> shifted = new ArrayList<>();
        int passed = 0;
        int shift = 0;
        for (Finding finding : found) {
            while (passed < hidden.size() && hidden.get(passed).start() < finding.start() + shift) {
                Finding span = hidden.get(passed++);
                shift += span.end() - span.start() - 1;
            }
            shifted.add(new Finding(finding.kind(), finding.start() + shift, finding.end() + shift));
        }
        return shifted;
    }

    private static List<Finding> marks(String text) {
        List<Finding> marks = new ArrayList<>();
        for (int at = text.indexOf(Secret.MARK_START); at >= 0; at = text.indexOf(Secret.MARK_START, at + 1)) {
            int kind = at + Secret.MARK_START.length();
            int end = kind;
            while (end < text.length() && end - kind < Secret.LONGEST_KIND && isKindChar(text.charAt(end))) {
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
