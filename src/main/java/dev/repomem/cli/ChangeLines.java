package dev.repomem.cli;

import dev.repomem.entry.Scope;
import dev.repomem.git.LineDiff;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.FieldChange;
import dev.repomem.system.OneLine;
import dev.repomem.system.Visible;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lays out an entry's change for people and for programs, the same in {@code diff} and {@code log}. */
final class ChangeLines {
    private ChangeLines() {}

    /**
     * Returns the fields as lines that start with {@code +}, {@code -} or a space. A text's lines are indented further
     * than a field's name, so that they cannot pass for one.
     */
    static List<String> of(EntryChange change) {
        List<String> lines = new ArrayList<>();
        for (FieldChange field : change.fields()) {
            String name = Visible.of(field.field()) + ":";
            List<LineDiff.Line> compared = field.lines();
            if (compared.isEmpty()) {
                lines.add("  " + name + " (" + field.unseen() + ")");
            } else if (field.isShort()) {
                compared.forEach(line -> lines.add(signOf(line) + " " + name + " " + Visible.of(line.text())));
            } else {
                lines.add((field.before() == null ? "+ " : field.after() == null ? "- " : "  ") + name);
                for (LineDiff.Line line : compared) {
                    lines.add(
                            line.side() == LineDiff.Side.GAP ? "   …" : signOf(line) + "   " + Visible.of(line.text()));
                }
            }
        }
        return lines;
    }

    /** Returns what happened, to which entry, as one line. */
    static String title(EntryChange change) {
        String scope =
                change.scope() == Scope.PROJECT ? "" : " (" + change.scope().word() + ")";
        return (change.action().word() + " [" + OneLine.of(change.id(), 120) + "] " + change.headline()).strip()
                + scope;
    }

    static void printDetails(EntryChange change, ColourOption.Palette palette, PrintStream out) {
        change.notes().forEach(note -> out.println("  (" + note + ")"));
        of(change).forEach(line -> out.println(palette.bySign(line)));
    }

    static Map<Object, Object> json(EntryChange change) {
        List<Object> fields = new ArrayList<>();
        for (FieldChange field : change.fields()) {
            Map<Object, Object> values = Json.object("field", field.field());
            Optional.ofNullable(field.before()).ifPresent(value -> values.put("before", value));
            Optional.ofNullable(field.after()).ifPresent(value -> values.put("after", value));
            fields.add(values);
        }
        return Json.object(
                "action",
                change.action().word(),
                "id",
                change.id(),
                "summary",
                change.headline(),
                "scope",
                change.scope().word(),
                "path",
                change.path(),
                "version",
                change.version(),
                "fields",
                fields,
                "notes",
                change.notes());
    }

    private static String signOf(LineDiff.Line line) {
        return switch (line.side()) {
            case REMOVED -> "-";
            case ADDED -> "+";
            case BOTH, GAP -> " ";
        };
    }
}
