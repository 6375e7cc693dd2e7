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

    private LineDiff() {}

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
}
