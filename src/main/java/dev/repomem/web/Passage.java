package dev.repomem.web;

import dev.repomem.git.LineDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A text under a label, shown as it is written. */
record Passage(String label, List<Span> spans) {
    private static final Pattern WORD = Pattern.compile("(?U)\\w+|\\s+|\\S");
    private static final int MOST_WORDS = 10_000;

    /** A stretch of text, marked if the text that it is compared with lacks it. */
    record Span(String text, boolean marked) {}

    static Passage of(String label, String text) {
        return new Passage(label, plain(Wording.visible(text)));
    }

    /** Returns a text in stretches, of which those are marked that another text lacks. */
    static List<Span> against(String text, String other) {
        List<String> own = wordsOf(text);
        List<String> others = wordsOf(other);
        if (text.equals(other) || other.isEmpty() || own.size() + others.size() > MOST_WORDS) {
            return plain(text);
        }
        List<Span> spans = new ArrayList<>();
        // Both texts of a pair are compared in one order, so that their marks agree.
        boolean first = text.compareTo(other) < 0;
        LineDiff.Side lacking = first ? LineDiff.Side.ADDED : LineDiff.Side.REMOVED;
        for (LineDiff.Line line : LineDiff.withContext(first ? own : others, first ? others : own, MOST_WORDS)) {
            if (line.side() != lacking) {
                spans.add(new Span(own.get(spans.size()), line.side() != LineDiff.Side.BOTH));
            }
        }
        return spans.isEmpty() ? plain(text) : joined(spans);
    }

    static List<Span> plain(String text) {
        return text.isEmpty() ? List.of() : List.of(new Span(text, false));
    }

    /** A space between two marked words is marked too. */
    private static List<Span> joined(List<Span> words) {
        List<Span> spans = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        boolean marking = false;
        for (int i = 0; i < words.size(); i++) {
            Span word = words.get(i);
            boolean marked = word.text().isBlank()
                    ? marking && i + 1 < words.size() && words.get(i + 1).marked()
                    : word.marked();
            if (marked != marking && !run.isEmpty()) {
                spans.add(new Span(run.toString(), marking));
                run.setLength(0);
            }
            marking = marked;
            run.append(word.text());
        }
        spans.add(new Span(run.toString(), marking));
        return spans;
    }

    private static List<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
