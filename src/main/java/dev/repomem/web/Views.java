package dev.repomem.web;

import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Leads a request to its view or action. Thread-safe: one at a time reaches the memory. */
final class Views {
    private final Memory memory;

    /** What the last action did, until a page has shown it. */
    private Optional<Notice> pending = Optional.empty();

    private interface Work {
        Reply run() throws IOException;
    }

    Views(Memory memory) {
        this.memory = memory;
    }

    synchronized Reply get(String name, Form query) {
        return attempt(() -> switch (name) {
            case "" -> new BrowseView(memory).show(query);
            case "entry" -> new EntryView(memory).show(query.text("id"));
            case "edit" -> new EditView(memory).show(query.text("id"));
            case "agent" -> new AgentPage(memory).show(query);
            case "review" -> new ReviewView(memory).show(query);
            case "overview" -> new OverviewView(memory).show();
            default -> missing();
        });
    }

    synchronized Reply post(String name, Form form) {
        return attempt(() -> switch (name) {
            case "edit" -> new EditView(memory).save(form);
            case "change" -> new Actions(memory).change(form);
            case "delete" -> new Actions(memory).delete(form);
            case "restore" -> new Actions(memory).restore(form);
            case "resolve" -> new Actions(memory).resolve(form);
            // It changes nothing, but a prompt can be too long or too private for an address.
            case "agent" -> new AgentPage(memory).show(form);
            default -> missing();
        });
    }

    /** Returns the values of what surrounds a page. */
    synchronized Map<String, Object> frame(Reply.Page page) {
        Map<String, Object> frame = new HashMap<>();
        frame.put("title", page.title());
        frame.put(
                "project",
                memory.place() instanceof Place.Project project
                        ? OneLine.of(String.valueOf(project.tree().root().getFileName()), 60)
                        : "global memory");
        frame.put(
                "tabs",
                Arrays.stream(Tab.values())
                        .map(tab -> new Link(tab.label, tab.href, tab == page.tab()))
                        .toList());
        frame.put("notice", pending);
        pending = Optional.empty();
        return frame;
    }

    private Reply attempt(Work work) {
        try {
            Reply reply = work.run();
            if (reply instanceof Reply.Redirect redirect) {
                pending = Optional.of(redirect.notice());
            }
            return reply;
        } catch (IOException | RuntimeException e) {
            return Reply.problem(e instanceof UserError ? 400 : 500, Failure.of(e), List.of());
        }
    }

    private static Reply missing() {
        return Reply.problem(404, new Failure("There is no such page", ""), List.of());
    }
}
