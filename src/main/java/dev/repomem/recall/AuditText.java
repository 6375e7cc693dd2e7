package dev.repomem.recall;

import static dev.repomem.recall.Budget.bytes;

import dev.repomem.journal.Trigger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The call for a self-audit: its evidence, its steps, and the write that answers it. */
final class AuditText {
    private static final int MOST_TRIGGERS = 5;
    private static final String HEADING = """
            ## A self-audit is due
            Work keeps failing in one place. The evidence is quoted from records, which memory_get opens.
            """;
    private static final String STEPS = """
            Before another attempt:
            1. Check the rules file (CLAUDE.md, AGENTS.md or .clinerules) and the architecture doc for what is wrong \
            or missing.
            2. Check with memory_search for lessons that were not applied, and with git log for fixes that were undone.
            3. Report what you found and would change, and wait for the user's agreement.
            4. Record it, even if nothing changes, which ends this call: memory_write(kind="audit", tags=[""";
    private static final String CONTENT = "], content=\"Trigger: … Findings: … Changes: …\")\n";
    private static final String BRIEF =
            "A self-audit is due, as work keeps failing in one place. memory_check_patterns has the evidence and steps.\n";

    /** Room for the line that counts what was left out. */
    private static final int COUNT_BYTES = 70;

    private AuditText() {}

    /** Returns the call within {@code room} bytes, or nothing if nothing is due. Takes how many triggers there are in all. */
    static String of(List<Trigger> triggers, int count, int room) {
        if (triggers.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(HEADING);
        Set<String> tags = new LinkedHashSet<>();
        int left = room - bytes(HEADING) - bytes(STEPS) - bytes(CONTENT) - COUNT_BYTES;
        int shown = 0;
        for (; shown < Math.min(triggers.size(), MOST_TRIGGERS); shown++) {
            Trigger trigger = triggers.get(shown);
            String tag = '"' + trigger.tag().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
            left -= bytes(trigger.title()) + bytes(tag) + 4;
            if (left < (shown == 0 ? 0 : bytes(trigger.evidence().get(0)) + 1)) {
                break;
            }
            tags.add(tag);
            text.append(trigger.title()).append('\n');
            for (String line : trigger.evidence()) {
                if (bytes(line) < left) {
                    left -= bytes(line) + 1;
                    text.append(line).append('\n');
                }
            }
        }
        if (shown == 0) {
            return BRIEF;
        }
        if (shown < count) {
            text.append(count - shown).append(" more: memory_check_patterns shows them, by area if given one.\n");
        }
        return text.append(STEPS)
                .append(String.join(", ", tags))
                .append(CONTENT)
                .toString();
    }
}
