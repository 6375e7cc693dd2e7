package dev.repomem.git;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.diff.EditList;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.Sequence;
import org.eclipse.jgit.diff.SequenceComparator;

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
        for (var edit : edits(before, after)) {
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
        List<String> old = linesOf(before);
        List<String> now = linesOf(after);
        return edits(old, now).stream()
                .map(edit -> new Hunk(
                        old.subList(edit.getBeginA(), edit.getEndA()), now.subList(edit.getBeginB(), edit.getEndB())))
                .toList();
    }

    static EditList edits(List<String> before, List<String> after) {
        return new HistogramDiff().diff(new SameLine(), new Lines(before), new Lines(after));
    }

    private static List<String> linesOf(String text) {
        List<String> lines = List.of(text.split("\n", -1));
        return text.isEmpty() || text.endsWith("\n") ? lines.subList(0, lines.size() - 1) : lines;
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

    private static final class Lines extends Sequence {
        private final List<String> text;

        Lines(List<String> text) {
            this.text = text;
        }

        @Override
        public int size() {
            return text.size();
        }
    }

    private static final class SameLine extends SequenceComparator<Lines> {
        @Override
        public boolean equals(Lines one, int inOne, Lines other, int inOther) {
            return one.text.get(inOne).equals(other.text.get(inOther));
        }

        @Override
        public int hash(Lines lines, int index) {
            return lines.text.get(index).hashCode();
        }
    }
}
