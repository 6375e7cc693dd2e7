package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/** Compares two texts as git does. */
public final class LineDiff {
    /** Lines that give way to others. Either list may be empty. */
    public record Hunk(List<String> removed, List<String> added) {}

    /** Which of the two texts has a line. */
    public enum Side {
        BOTH,
        REMOVED,
        ADDED,
        /** Stands for shared lines that are left out. */
        GAP
    }

    public record Line(Side side, String text) {}

    private LineDiff() {}

    /** Returns the lines that differ, each run of them with some shared lines around it; none if the texts are equal. */
    public static List<Line> withContext(List<String> before, List<String> after, int context) {
        List<Line> lines = new ArrayList<>();
        int done = 0;
        for (var edit : new HistogramDiff().diff(RawTextComparator.DEFAULT, textOf(before), textOf(after))) {
            addShared(before.subList(done, edit.getBeginA()), lines.isEmpty() ? 0 : context, context, lines);
            before.subList(edit.getBeginA(), edit.getEndA()).forEach(text -> lines.add(new Line(Side.REMOVED, text)));
            after.subList(edit.getBeginB(), edit.getEndB()).forEach(text -> lines.add(new Line(Side.ADDED, text)));
            done = edit.getEndA();
        }
        if (!lines.isEmpty()) {
            addShared(before.subList(done, before.size()), context, 0, lines);
        }
        return lines;
    }

    public static List<Hunk> between(String before, String after) {
        RawText old = new RawText(before.getBytes(UTF_8));
        RawText now = new RawText(after.getBytes(UTF_8));
        return new HistogramDiff()
                .diff(RawTextComparator.DEFAULT, old, now).stream()
                        .map(edit -> new Hunk(
                                lines(old, edit.getBeginA(), edit.getEndA()),
                                lines(now, edit.getBeginB(), edit.getEndB())))
                        .toList();
    }

    private static List<String> lines(RawText text, int from, int to) {
        List<String> lines = new ArrayList<>();
        for (int i = from; i < to; i++) {
            lines.add(text.getString(i));
        }
        return lines;
    }

    private static void addShared(List<String> shared, int first, int last, List<Line> lines) {
        for (int i = 0; i < shared.size(); i++) {
            if (i < first || i >= shared.size() - last || shared.size() == first + last + 1) {
                lines.add(new Line(Side.BOTH, shared.get(i)));
            } else if (i == first) {
                lines.add(new Line(Side.GAP, ""));
            }
        }
    }

    private static RawText textOf(List<String> lines) {
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line.replace('\n', ' ')).append('\n'));
        return new RawText(text.toString().getBytes(UTF_8));
    }
}
