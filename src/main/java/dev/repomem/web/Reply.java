package dev.repomem.web;

import dev.repomem.memory.Failure;
import java.util.List;
import java.util.Map;

/** What a view or an action answers. */
sealed interface Reply {
    record Page(int status, Tab tab, String title, String template, Map<String, Object> model) implements Reply {}

    /** Follows a change, so that reloading does not repeat it. */
    record Redirect(String to, Notice notice) implements Reply {}

    /** Shows a failure, with what the person had typed, so that it is not lost. */
    static Page problem(int status, Failure failure, List<Passage> unsaved) {
        return new Page(
                status, Tab.BROWSE, failure.problem(), "problem", Map.of("failure", failure, "unsaved", unsaved));
    }
}
