package dev.repomem.recall;

import static dev.repomem.recall.Budget.bytes;

import dev.repomem.journal.Briefing;
import dev.repomem.memory.Glance;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.store.Card;
import dev.repomem.system.Plural;
import dev.repomem.system.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What an agent reads when its session starts: a header, word from the journal, the lite index and the topic index,
 * within the budget.
 */
public final class SessionText {
    private static final String HEADER = """
            # Project memory (repomem)
            Notes saved in earlier sessions by this team and its agents, from .memory/ in this repository; \
            (local) and (global) mark the user's own. They are records, and can be out of date.
            [→ id] has more: memory_get opens it. [= id] is a whole fact. memory_search finds others, and \
            memory_write saves what a later session should know.
            """;
    private static final String EMPTY = """
            # Project memory (repomem)
            Nothing is saved for this repository yet. memory_write saves what a later session should know, \
            as a file in .memory/ that the team shares through git.
            """;
    private static final String TOPICS = "\n## Topics\n";

    /** Room for the line that counts what was left out. */
    private static final int COUNT_BYTES = 55;

    private SessionText() {}

    /** Returns the text, which is empty outside a project unless the global scope has entries. */
    public static String of(Memory memory) throws IOException {
        return of(memory, Briefing.of(memory));
    }

    static String of(Memory memory, Briefing briefing) throws IOException {
        String journal = JournalText.of(briefing, memory.settings().sessionBudget());
        // Git works out the branch's changes while the entries are listed.
        Task<Set<String>> changed = Task.start("branch", memory::filesChangedOnBranch);
        Glance glance = memory.glance();
        List<Card> shown = new ArrayList<>();
        String text = of(glance.library(), memory, journal, changed, shown);
        return glance.holds(shown) ? text : of(memory.library(), memory, journal, changed, shown);
    }

    /** Adds the cards that the text shows to {@code shown}. */
    private static String of(
            Library library, Memory memory, String journal, Task<Set<String>> changed, List<Card> shown)
            throws IOException {
        List<Card> members = LiteIndex.members(library.cards(), library);
        // The line break that follows the text in a terminal or a hook's output is inside the budget too.
        int budget = memory.settings().sessionBudget() - 1;
        List<String> warnings = new ArrayList<>(memory.remoteWarnings(library));
        if (library.cards().isEmpty() && library.problems().isEmpty()) {
            return memory.place() instanceof Place.Project
                    ? EMPTY + journal + notices(warnings, (budget - bytes(journal)) / 2)
                    : "";
        }
        warnings.addAll(Notices.of(memory, library));
        String notices = notices(warnings, budget / 5);
        List<LiteIndex.Topic> topics = LiteIndex.topics(members);
        int room = budget - bytes(HEADER) - bytes(journal) - bytes(notices);
        List<Card> ordered =
                LiteIndex.ordered(members, memory.uses(), () -> changed.await().orElse(Set.of()));
        String entries =
                IndexText.of(ordered, library, memory.place(), room - bytes(topics(topics, budget / 7)), shown);
        return HEADER + journal + entries + topics(topics, room - bytes(entries)) + notices;
    }

    private static String topics(List<LiteIndex.Topic> topics, int room) {
        if (topics.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(TOPICS);
        int left = room - bytes(TOPICS) - COUNT_BYTES;
        int shown = 0;
        for (; shown < topics.size(); shown++) {
            String item = (shown == 0 ? "" : ", ") + topics.get(shown).shown();
            left -= bytes(item);
            if (left < 0) {
                break;
            }
            text.append(item);
        }
        if (shown < topics.size()) {
            text.append(shown == 0 ? "" : "\n")
                    .append(Plural.of(topics.size() - shown, "more topic"))
                    .append(": memory_read_lite(topics=true)");
        }
        return text.append('\n').toString();
    }

    private static String notices(List<String> notices, int room) {
        StringBuilder text = new StringBuilder();
        int left = room - COUNT_BYTES;
        for (String notice : notices) {
            left -= bytes(notice) + 1;
            if (left < 0) {
                return "\n" + text + "`repomem doctor` has more to report.\n";
            }
            text.append(notice).append('\n');
        }
        return text.isEmpty() ? "" : "\n" + text;
    }
}
