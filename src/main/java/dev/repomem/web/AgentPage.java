package dev.repomem.web;

import dev.repomem.memory.Inventory;
import dev.repomem.memory.Memory;
import dev.repomem.recall.AgentView;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an agent is told when its session starts, and with a prompt. */
final class AgentPage {
    private static final int PAGE_SIZE = 25;
    private static final Pattern POINTER = Pattern.compile("(- \\[[→=] )([^\\]]+)(\\].*)", Pattern.DOTALL);

    private final Memory memory;

    /** A line of the text, cut where the id of its entry is. */
    record Line(String before, Optional<Link> entry, String after) {
        boolean heading() {
            return before.startsWith("#");
        }

        boolean hanging() {
            return before.startsWith("- ") || before.startsWith(" ");
        }
    }

    record Told(List<Line> lines, boolean any, String used, String budget, String share, boolean given) {}

    AgentPage(Memory memory) {
        this.memory = memory;
    }

    Reply show(Form form) throws IOException {
        AgentView start = AgentView.atStart(memory);
        Inventory inventory = new Inventory(memory);
        Slice<Card> slice =
                Slice.of(start.leftOut(), PAGE_SIZE, form, page -> Link.to("agent", "page", page) + "#left-out");
        String prompt = form.text("prompt");
        return new Reply.Page(
                200,
                Tab.AGENT,
                "What the agent sees",
                "agent",
                Map.of(
                        "start",
                        told(start),
                        "leftOut",
                        start.leftOut().isEmpty()
                                ? ""
                                : Wording.count(start.leftOut().size(), "entry"),
                        "rows",
                        slice.items().stream()
                                .map(card -> Row.of(card, "", inventory, memory.now()))
                                .toList(),
                        "slice",
                        slice,
                        "prompt",
                        prompt,
                        "recalled",
                        prompt.isBlank() ? Optional.empty() : Optional.of(told(AgentView.onPrompt(memory, prompt)))));
    }

    private static Told told(AgentView view) {
        return new Told(
                view.text().lines().map(AgentPage::lineOf).toList(),
                !view.text().isEmpty(),
                Wording.number(view.bytes()),
                Wording.number(view.budget()),
                Wording.percent((double) view.bytes() / view.budget()),
                view.given());
    }

    private static Line lineOf(String text) {
        Matcher pointer = POINTER.matcher(text);
        return pointer.matches()
                ? new Line(
                        pointer.group(1),
                        Optional.of(new Link(pointer.group(2), Link.toEntry(pointer.group(2)))),
                        pointer.group(3))
                : new Line(text, Optional.empty(), "");
    }
}
