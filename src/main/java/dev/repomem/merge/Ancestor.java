package dev.repomem.merge;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Reading;
import dev.repomem.git.LineMerge;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Reads a version that a merge starts from. Where two branches have merged each other, git makes it by merging their
 * latest common commits, and it can be disputed itself.
 */
final class Ancestor {
    /** Joins the rival versions of a line into one that no side has, so that only sides that agree can merge there. */
    private static final String OR = "\0";

    private Ancestor() {}

    /** Returns no entry for an unreadable file, and two for a disputed one, which are alike in their text. */
    static List<Entry> of(Reading reading) {
        if (!(reading instanceof Reading.Disputed sides)) {
            return reading instanceof Reading.Readable readable ? List.of(readable.entry()) : List.of();
        }
        String content = joined(sides.ours().content(), sides.theirs().content());
        String why = joined(sides.ours().why(), sides.theirs().why());
        String apply = joined(sides.ours().apply(), sides.theirs().apply());
        return Stream.of(sides.ours(), sides.theirs())
                .map(side ->
                        side.toBuilder().content(content).why(why).apply(apply).build())
                .toList();
    }

    private static String joined(String one, String other) {
        if (one.equals(other)) {
            return one;
        }
        List<String> lines = new ArrayList<>();
        for (LineMerge.Stretch stretch :
                LineMerge.between(one.lines().toList(), other.lines().toList())) {
            List<String> left = stretch.ours();
            List<String> right = stretch.theirs();
            for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
                lines.add(joinedLine(i < left.size() ? left.get(i) : "", i < right.size() ? right.get(i) : ""));
            }
        }
        return String.join("\n", lines) + (one.endsWith("\n") ? "\n" : "");
    }

    /** The same rivals give the same line, in whatever order they were merged. */
    private static String joinedLine(String one, String other) {
        return String.join(OR, new TreeSet<>(List.of((one + OR + other).split(OR, -1))));
    }
}
