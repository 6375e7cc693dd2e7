package dev.repomem.git;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Merges texts line by line. Unlike git's own merge, it accepts changes to neighbouring lines: two changes collide only
 * if they touch the same line, add lines at the same place, or would together repeat a line.
 */
public final class LineMerge {
    /** Some lines of the result, as each side would have them. */
    public record Stretch(List<String> ours, List<String> theirs) {
        public boolean isAgreed() {
            return ours.equals(theirs);
        }
    }

    /** Lines that one side puts in the place of the base's lines from {@code begin} up to {@code end}. */
    private record Change(boolean isOurs, int begin, int end, List<String> lines) {}

    private LineMerge() {}

    /** Returns the merged text, in order. Only where changes collide do the sides of a stretch differ. */
    public static List<Stretch> of(List<String> base, List<String> ours, List<String> theirs) {
        List<Change> changes = new ArrayList<>();
        LineDiff.edits(base, ours).forEach(edit -> changes.add(change(true, edit, ours)));
        LineDiff.edits(base, theirs).forEach(edit -> changes.add(change(false, edit, theirs)));
        changes.sort(Comparator.comparingInt(Change::begin).thenComparingInt(Change::end));
        List<Stretch> merged = new ArrayList<>();
        int done = 0;
        int next = 0;
        while (next < changes.size()) {
            int first = next++;
            int begin = changes.get(first).begin();
            Change furthest = changes.get(first);
            for (; next < changes.size() && collide(furthest, changes.get(next)); next++) {
                furthest = changes.get(next).end() >= furthest.end() ? changes.get(next) : furthest;
            }
            List<Change> group = changes.subList(first, next);
            List<String> old = base.subList(begin, furthest.end());
            merged.add(agreed(base.subList(done, begin)));
            merged.addAll(settle(
                    old, applied(old, begin, group, Change::isOurs), applied(old, begin, group, one -> !one.isOurs())));
            done = furthest.end();
        }
        merged.add(agreed(base.subList(done, base.size())));
        return merged;
    }

    /** Lines up two texts that have no base. */
    public static List<Stretch> between(List<String> ours, List<String> theirs) {
        List<Stretch> stretches = new ArrayList<>();
        int done = 0;
        for (org.eclipse.jgit.diff.Edit edit : LineDiff.edits(ours, theirs)) {
            stretches.add(agreed(ours.subList(done, edit.getBeginA())));
            stretches.add(new Stretch(
                    ours.subList(edit.getBeginA(), edit.getEndA()), theirs.subList(edit.getBeginB(), edit.getEndB())));
            done = edit.getEndA();
        }
        stretches.add(agreed(ours.subList(done, ours.size())));
        return stretches;
    }

    private static boolean collide(Change earlier, Change later) {
        if (later.begin() != earlier.end()) {
            return later.begin() < earlier.end();
        }
        Set<String> added = new HashSet<>(earlier.lines());
        return earlier.begin() == later.end()
                || later.lines().stream().anyMatch(line -> !line.isBlank() && added.contains(line));
    }

    private static List<String> applied(List<String> old, int offset, List<Change> group, Predicate<Change> chosen) {
        List<String> lines = new ArrayList<>();
        int done = 0;
        for (Change change : group.stream().filter(chosen).toList()) {
            lines.addAll(old.subList(done, change.begin() - offset));
            lines.addAll(change.lines());
            done = change.end() - offset;
        }
        lines.addAll(old.subList(done, old.size()));
        return lines;
    }

    private static List<Stretch> settle(List<String> old, List<String> ours, List<String> theirs) {
        if (ours.equals(old) || theirs.equals(old)) {
            return List.of(agreed(ours.equals(old) ? theirs : ours));
        }
        if (old.size() < 2 || ours.size() != old.size() || theirs.size() != old.size()) {
            return between(ours, theirs);
        }
        // Both changed lines in place, so each line has a base of its own.
        List<Stretch> lines = new ArrayList<>();
        for (int i = 0; i < old.size(); i++) {
            lines.addAll(settle(old.subList(i, i + 1), ours.subList(i, i + 1), theirs.subList(i, i + 1)));
        }
        return lines;
    }

    private static Stretch agreed(List<String> lines) {
        return new Stretch(lines, lines);
    }

    private static Change change(boolean isOurs, org.eclipse.jgit.diff.Edit edit, List<String> side) {
        return new Change(isOurs, edit.getBeginA(), edit.getEndA(), side.subList(edit.getBeginB(), edit.getEndB()));
    }
}
