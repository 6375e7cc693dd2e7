package dev.repomem.mcp;

import static dev.repomem.mcp.Parameters.CURSOR;
import static dev.repomem.mcp.Parameters.PROJECT;
import static dev.repomem.mcp.Parameters.choice;
import static dev.repomem.mcp.Parameters.list;
import static dev.repomem.mcp.Parameters.optional;
import static dev.repomem.mcp.Parameters.required;
import static dev.repomem.mcp.Parameters.text;

import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.mcp.ToolDefinition.Effect;
import dev.repomem.mcp.ToolDefinition.Parameter;
import dev.repomem.recall.ChangeText;
import dev.repomem.recall.Replies;
import java.util.ArrayList;
import java.util.List;

/**
 * The seven tools of the main job. Their definitions sit in every request to the model, so each argument is explained
 * once, where it is first needed.
 */
final class CoreTools {
    private static final Parameter ID = required("id", "");

    private CoreTools() {}

    static List<Tool> all() {
        return List.of(
                new Tool(
                        write().alwaysLoaded(),
                        (memory, arguments) -> ChangeText.of(memory.write(arguments), memory.audience())),
                new Tool(get().alwaysLoaded(), (memory, arguments) -> new Replies(memory).get(arguments)),
                new Tool(search().alwaysLoaded(), (memory, arguments) -> new Replies(memory).search(arguments)),
                new Tool(readLite(), (memory, arguments) -> new Replies(memory).readLite(arguments)),
                new Tool(readAll(), (memory, arguments) -> new Replies(memory).readAll(arguments)),
                new Tool(update(), (memory, arguments) -> ChangeText.of(memory.update(arguments), memory.audience())),
                new Tool(delete(), (memory, arguments) -> ChangeText.of(memory.delete(arguments), memory.audience())));
    }

    private static ToolDefinition write() {
        return new ToolDefinition(
                "memory_write",
                "Save knowledge for later sessions and teammates; it is committed to git. Call it unasked when you"
                        + " learn a convention, are corrected, find a gotcha or non-obvious workflow, or solve a hard"
                        + " bug: whatever would cost a fresh start half an hour. Not for progress, plans or what the"
                        + " code already says. One call stores the entry and its index line. To correct an entry, use"
                        + " memory_update. Credentials are kept only if the repository is private or the scope local.",
                List.of(
                        required("content", "The knowledge, complete enough to act on"),
                        text("summary", "One line for the index"),
                        list("tags", "A few topics; reuse existing ones"),
                        choice("kind", "", Kind.class),
                        choice("layer", "lite: a fact of up to 300 characters, shown whole each session", Layer.class),
                        choice(
                                "scope",
                                "project (default): the team; local: private; global: all your projects",
                                Scope.class),
                        text("why", "Reason or root cause"),
                        text("apply", "When and how to apply it"),
                        list("files", "Repository paths it is about"),
                        choice("severity", "", Severity.class),
                        list("on_commands", "Guardrail's patterns for one whole command, as in 'git push -f*'"),
                        list("on_paths", "Guardrail's gitignore-style paths"),
                        optional("confidence", ToolDefinition.Type.NUMBER, "0 to 1"),
                        list("supersedes", "Ids it replaces"),
                        text("project", "Repository path or name; default: the current one")),
                Effect.ADDS);
    }

    private static ToolDefinition get() {
        return new ToolDefinition(
                "memory_get",
                "Open one entry in full, with its author, age and version. Use it on any [→ id] line that bears on"
                        + " your task, before searching or exploring.",
                List.of(
                        required("id", "Or its first 4+ characters"),
                        text("cursor", "From a reply's last line, for the next page"),
                        PROJECT),
                Effect.READS);
    }

    private static ToolDefinition search() {
        return new ToolDefinition(
                "memory_search",
                "Find saved knowledge that the session's index does not show. Use it before unfamiliar work, and on"
                        + " an error before debugging it. Returns index lines with excerpts.",
                List.of(
                        text("query", "Plain words, an identifier or error text; empty lists the newest"),
                        optional("limit", ToolDefinition.Type.INTEGER, "Default 10"),
                        list("tags", "Must have all"),
                        text("kind", ""),
                        text("scope", ""),
                        text("file", "Only entries about this path"),
                        text("since", "A date, or 7d"),
                        text("severity", ""),
                        choice("outcome", "", Outcome.class),
                        optional("archived", ToolDefinition.Type.BOOLEAN, "Include archived entries"),
                        CURSOR,
                        text("project", "* searches all your projects")),
                Effect.READS);
    }

    private static ToolDefinition readLite() {
        return new ToolDefinition(
                "memory_read_lite",
                "List the index, one line an entry. Use it first if the session began without project memory, or to"
                        + " browse one tag.",
                List.of(
                        text("tag", ""),
                        optional("topics", ToolDefinition.Type.BOOLEAN, "List the tags instead"),
                        CURSOR,
                        PROJECT),
                Effect.READS);
    }

    private static ToolDefinition readAll() {
        return new ToolDefinition(
                "memory_read_all",
                "Read every entry in full, by pages. Costly: only for auditing the memory itself.",
                List.of(CURSOR, PROJECT),
                Effect.READS);
    }

    private static ToolDefinition update() {
        List<Parameter> parameters = new ArrayList<>(List.of(ID));
        for (Parameter field : write().parameters()) {
            parameters.add(optional(field.name(), field.type(), ""));
        }
        parameters.addAll(List.of(
                choice("status", "", Status.class),
                optional("pinned", ToolDefinition.Type.BOOLEAN, "First in the index"),
                optional("confirm", ToolDefinition.Type.BOOLEAN, "Still true of its files today"),
                text("if_version", "From memory_get; refuses if changed since")));
        return new ToolDefinition(
                "memory_update",
                "Correct, extend, pin or archive an entry rather than adding its opposite. Fields are memory_write's:"
                        + " a given one is replaced whole, an empty value clears it, and scope moves the entry.",
                parameters,
                Effect.CHANGES);
    }

    private static ToolDefinition delete() {
        return new ToolDefinition(
                "memory_delete",
                "Remove an entry that is wrong or should not have been saved. If it is only outdated, update or"
                        + " archive it.",
                List.of(ID, PROJECT),
                Effect.CHANGES);
    }
}
