package dev.repomem.recall;

import static dev.repomem.recall.Budget.bytes;

import dev.repomem.journal.Briefing;
import java.util.List;

/** The part of the session-start text that comes from the journal. */
final class JournalText {
    private static final String HANDOVER = "\n## Unfinished\nThe next steps that an earlier session recorded:\n";
    private static final String CALL_WORD = "self-audit";

    /** Room for the line that counts what was left out. */
    private static final int COUNT_BYTES = 50;

    private JournalText() {}

    /** The call takes at most a third of the budget, and the next steps a sixth. */
    static String of(Briefing briefing, int budget) {
        String call = AuditText.of(briefing.due(), briefing.dueCount(), budget / 3);
        String news =
                briefing.news().isEmpty() || bytes(briefing.news()) > budget / 16 ? "" : "\n" + briefing.news() + "\n";
        return (call.isEmpty() ? "" : "\n" + call) + withoutCallWord(handover(briefing.handover(), budget / 6) + news);
    }

    private static String handover(List<String> lines, int room) {
        StringBuilder text = new StringBuilder(HANDOVER);
        int left = room - HANDOVER.length() - COUNT_BYTES;
        int shown = 0;
        for (; shown < lines.size(); shown++) {
            String line = (shown == 0 ? "" : "  - ") + lines.get(shown) + "\n";
            left -= bytes(line);
            if (left < 0) {
                break;
            }
            text.append(line);
        }
        if (shown < lines.size()) {
            text.append("  ").append(lines.size() - shown).append(" more: memory_get opens the session.\n");
        }
        return shown == 0 ? "" : text.toString();
    }

    /** Rules files and skills go by that word, so a record must not bring it in when nothing is due. */
    private static String withoutCallWord(String text) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (text.regionMatches(true, i, CALL_WORD, 0, CALL_WORD.length())) {
                i += CALL_WORD.indexOf('-');
            } else {
                kept.append(text.charAt(i));
            }
        }
        return kept.length() == text.length() ? text : withoutCallWord(kept.toString());
    }
}
