package dev.repomem.recall;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.journal.Period;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.Markdown;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The reply of {@code memory_export_summary}: a period as Markdown. */
public final class SummaryReply {
    private static final int MOST_ITEMS = 25;
    private static final int MOST_FILES = 10;
    private static final int ITEM_LENGTH = 240;

    private final List<String> lines = new ArrayList<>();

    private SummaryReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        Library library = memory.library();
        Period period = new Period(memory, library, arguments);
        SummaryReply page = new SummaryReply();
        page.sessions(period);
        page.entries("## Decisions", period.ofKind(Kind.DECISION), "kind=\"decision\"");
        page.entries("## Solutions", period.ofKind(Kind.SOLUTION), "kind=\"solution\"");
        page.entries("## Audits", period.ofKind(Kind.AUDIT), "kind=\"audit\"");
        page.section(
                "## Failed approaches",
                period.failedApproaches(),
                MOST_ITEMS,
                approach ->
                        text(approach.text()) + " (" + text(approach.session().id()) + ")",
                "A later `since`, or a `tag`, narrows them.");
        page.section(
                "## Most-touched files",
                period.files(),
                MOST_FILES,
                file -> Markdown.code(OneLine.of(file.path(), ITEM_LENGTH)) + ": "
                        + Plural.of(file.sessions(), "session"),
                "");
        List<String> head = new ArrayList<>(List.of(title(arguments), "", counts(period)));
        for (String notice : Notices.of(memory, library)) {
            head.add("\n" + Markdown.text(notice));
        }
        return Pager.ofLines(page.lines, arguments, head);
    }

    private static String title(Arguments arguments) {
        return "# Summary"
                + arguments
                        .word("tag")
                        .map(tag -> " of " + text(Masks.hide(tag)))
                        .orElse("")
                + arguments.word("since").map(since -> " since " + text(since)).orElse("");
    }

    private static String counts(Period period) {
        List<String> outcomes = new ArrayList<>();
        for (Outcome outcome : Outcome.values()) {
            outcomes.add(period.sessions(outcome).size() + " " + outcome.word());
        }
        outcomes.add(period.sessions(null).size() + " unknown");
        outcomes.removeIf(count -> count.startsWith("0 "));
        return Plural.of(period.ofKind(Kind.SESSION).size(), "session")
                + (outcomes.isEmpty() ? "" : " (" + String.join(", ", outcomes) + ")")
                + ", " + Plural.of(period.ofKind(Kind.DECISION).size(), "decision")
                + " and " + Plural.of(period.ofKind(Kind.SOLUTION).size(), "solution") + ".";
    }

    private void sessions(Period period) {
        for (Outcome outcome : Outcome.values()) {
            entries("## Sessions: " + outcome.word(), period.sessions(outcome), "outcome=\"" + outcome.word() + "\"");
        }
        entries("## Sessions: outcome unknown", period.sessions(null), "kind=\"session\"");
    }

    private void entries(String heading, List<Card> cards, String filter) {
        section(heading, cards, MOST_ITEMS, SummaryReply::item, "`memory_search(" + filter + ")` lists them.");
    }

    private <T> void section(String heading, List<T> items, int most, Function<T, String> item, String forMore) {
        for (int i = 0; i < Math.min(items.size(), most); i++) {
            // A heading stays on the page of its first item.
            lines.add((i == 0 ? "\n" + heading + "\n\n- " : "- ") + item.apply(items.get(i)));
        }
        if (items.size() > most) {
            lines.add(("- " + (items.size() - most) + " more. " + forMore).strip());
        }
    }

    private static String item(Card card) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(card.created()), ZoneOffset.UTC);
        boolean isPrivate = card.scope() != Scope.PROJECT && card.kind() != Kind.SESSION;
        return "[→ " + text(card.id()) + "] " + text(card.headline()) + " (" + day
                + (isPrivate ? ", " + card.scope().word() : "") + ")";
    }

    private static String text(String text) {
        return Markdown.text(OneLine.of(text, ITEM_LENGTH));
    }
}
