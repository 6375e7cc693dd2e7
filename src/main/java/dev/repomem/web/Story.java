package dev.repomem.web;

import dev.repomem.git.LineDiff;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.FieldChange;
import dev.repomem.memory.Version;
import dev.repomem.system.Visible;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An entry's history, as the difference that each version made.
 *
 * @param remark says what is left out, or nothing
 */
record Story(List<Step> steps, String remark) {
    private static final int MOST_STEPS = 50;
    private static final int MOST_LINES = 400;

    /** @param from the word by which to restore this version, or nothing if that makes no sense */
    record Step(
            String action,
            String author,
            Optional<Wording.When> when,
            String commit,
            List<String> notes,
            List<Diff> diffs,
            String from,
            boolean open) {}

    /** @param aside what the lines do not show */
    record Diff(String label, List<Line> lines, String aside) {}

    record Line(String side, String sign, List<Passage.Span> spans) {}

    /** @param current the version that the entry has now, or nothing */
    static Story of(List<Version> versions, String current, Instant now) {
        List<Step> steps = new ArrayList<>();
        for (Version version : versions.subList(0, Math.min(versions.size(), MOST_STEPS))) {
            EntryChange change = version.change();
            Version.Origin origin = version.origin();
            boolean restorable = change.action() != EntryChange.Action.REMOVED
                    && !change.version().equals(current);
            steps.add(new Step(
                    Wording.capital(change.action().word()),
                    origin.author(),
                    origin.time().map(time -> Wording.when(time, now)),
                    origin.commit().isEmpty() ? "" : version.reference(),
                    Stream.concat(Stream.of(origin.source().place(), origin.remark()), change.notes().stream())
                            .filter(note -> !note.isEmpty())
                            .toList(),
                    change.fields().stream().map(Story::diffOf).toList(),
                    restorable ? version.reference() : "",
                    change.action() != EntryChange.Action.ADDED && steps.size() < 3));
        }
        int more = versions.size() - steps.size();
        return new Story(steps, more == 0 ? "" : "`repomem log` lists " + Wording.count(more, "earlier version") + ".");
    }

    private static Diff diffOf(FieldChange field) {
        List<LineDiff.Line> all = field.lines();
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < Math.min(all.size(), MOST_LINES); i++) {
            String text = Visible.of(all.get(i).text());
            lines.add(
                    switch (all.get(i).side()) {
                        case BOTH -> new Line("both", "", Passage.plain(text));
                        case GAP -> new Line("gap", "", Passage.plain("…"));
                        case REMOVED -> new Line("removed", "−", Passage.against(text, partner(all, i, i + 1)));
                        case ADDED -> new Line("added", "+", Passage.against(text, partner(all, i, i - 1)));
                    });
        }
        int more = all.size() - lines.size();
        String aside = all.isEmpty()
                ? Wording.capital(field.unseen()) + "."
                : more == 0 ? "" : "And " + Wording.count(more, "more line") + ".";
        return new Diff(Wording.label(field.field()), lines, aside);
    }

    /** Returns the line that one replaces or gives way to, or nothing unless it is clear which that is. */
    private static String partner(List<LineDiff.Line> lines, int own, int other) {
        int first = Math.min(own, other);
        boolean pair = is(lines, first, LineDiff.Side.REMOVED) && is(lines, first + 1, LineDiff.Side.ADDED);
        return pair && !is(lines, first - 1, LineDiff.Side.REMOVED)
                ? Visible.of(lines.get(other).text())
                : "";
    }

    private static boolean is(List<LineDiff.Line> lines, int index, LineDiff.Side side) {
        return index >= 0 && index < lines.size() && lines.get(index).side() == side;
    }
}
