package dev.repomem.recall;

import dev.repomem.journal.Patterns;
import dev.repomem.journal.Trigger;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.secrets.Masks;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The reply of {@code memory_check_patterns}. */
public final class PatternsReply {
    private static final int CALL_BYTES = 4_000;
    private static final int FAILURES_LISTED = 5;

    private PatternsReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        Optional<String> area = arguments.word("area");
        Library library = memory.library();
        Patterns patterns = Patterns.of(memory, library);
        List<Trigger> due = patterns.due(area);
        List<String> lines = new ArrayList<>();
        if (due.isEmpty()) {
            lines.add("Nothing calls for an audit in " + Plural.of(patterns.sessions(area), "recent session")
                    + area.map(name -> " in " + OneLine.of(Masks.hide(name), 100))
                            .orElse("") + ".");
            List<String> failures = patterns.failures(area);
            section("Failed or partial:", failures.subList(0, Math.min(failures.size(), FAILURES_LISTED)), lines);
            if (failures.size() > FAILURES_LISTED) {
                lines.add(failures.size() - FAILURES_LISTED + " more: memory_search(outcome=…) lists them.");
            }
        } else {
            lines.add(AuditText.of(due, due.size(), CALL_BYTES).strip());
        }
        section("Audits:", patterns.audits(area), lines);
        if (!memory.settings().upkeep().journal()) {
            lines.add("The setting `journal` is off, so new sessions are not recorded.");
        }
        lines.addAll(Notices.of(memory, library));
        return Pager.ofLines(lines, arguments, List.of());
    }

    private static void section(String heading, List<String> items, List<String> lines) {
        if (!items.isEmpty()) {
            lines.add("\n" + heading);
            lines.addAll(items);
        }
    }
}
