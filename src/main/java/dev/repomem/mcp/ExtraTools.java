package dev.repomem.mcp;

import static dev.repomem.mcp.Parameters.CURSOR;
import static dev.repomem.mcp.Parameters.PROJECT;
import static dev.repomem.mcp.Parameters.list;
import static dev.repomem.mcp.Parameters.optional;
import static dev.repomem.mcp.Parameters.required;
import static dev.repomem.mcp.Parameters.text;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Outcome;
import dev.repomem.mcp.ToolDefinition.Effect;
import dev.repomem.mcp.ToolDefinition.Parameter;
import dev.repomem.recall.ArchiveReply;
import dev.repomem.recall.GuardrailCheck;
import dev.repomem.recall.PatternsReply;
import dev.repomem.recall.ProjectsReply;
import dev.repomem.recall.ReviewReply;
import dev.repomem.recall.SessionReply;
import dev.repomem.recall.SummaryReply;
import java.util.List;

/** The tools that {@code serve --tools core} leaves out. */
final class ExtraTools {
    private ExtraTools() {}

    static List<Tool> all() {
        return List.of(
                new Tool(checkGuardrails(), GuardrailCheck::reply),
                new Tool(storeSession(), SessionReply::reply),
                new Tool(checkPatterns(), PatternsReply::reply),
                new Tool(review(), ReviewReply::reply),
                new Tool(archiveDocs(), ArchiveReply::reply),
                new Tool(exportSummary(), SummaryReply::reply),
                new Tool(listProjects(), ProjectsReply::reply));
    }

    private static ToolDefinition checkGuardrails() {
        return new ToolDefinition(
                "memory_check_guardrails",
                "Ask which of the team's guardrails bear on an action, before one that is risky or hard to undo.",
                List.of(required("action", "A command, or what you are about to do"), PROJECT),
                Effect.READS);
    }

    private static ToolDefinition storeSession() {
        return new ToolDefinition(
                "memory_store_session",
                "Log this session in the user's private journal when its task ends, well or badly. The next session"
                        + " starts with its next steps. Lasting knowledge goes to memory_write instead.",
                List.of(
                        required("summary", "What happened"),
                        new Parameter("outcome", ToolDefinition.Type.TEXT, "", true, Keyword.words(Outcome.class)),
                        text("task", "What was asked"),
                        list("tags", "The areas worked in"),
                        list("files", ""),
                        list("errors", "Messages as printed"),
                        list("approaches", "What was tried, and how it went"),
                        list("next_steps", "What is left to do"),
                        optional("confidence", ToolDefinition.Type.NUMBER, "0 to 1"),
                        PROJECT),
                Effect.ADDS);
    }

    private static ToolDefinition checkPatterns() {
        return new ToolDefinition(
                "memory_check_patterns",
                "Find failures that repeat across sessions, and whether a self-audit is due. Use it when stuck.",
                List.of(text("area", "A tag or folder"), PROJECT),
                Effect.READS);
    }

    private static ToolDefinition review() {
        return new ToolDefinition(
                "memory_review",
                "List the entries that need attention (stale, disputed, duplicate, vanished, proposed, ready to"
                        + " archive, worth making a rule), each with the call that resolves it. Changes nothing.",
                List.of(CURSOR, PROJECT),
                Effect.READS);
    }

    private static ToolDefinition archiveDocs() {
        return new ToolDefinition(
                "memory_archive_docs",
                "Copy finished task or sprint documents, whole, into the archive, where memory_search(archived=true)"
                        + " finds them. The originals stay.",
                List.of(
                        new Parameter(
                                "paths",
                                ToolDefinition.Type.TEXT_LIST,
                                "Files or folders in the repository",
                                true,
                                List.of()),
                        text("label", "Becomes their tag, as in sprint-12"),
                        PROJECT),
                Effect.ADDS);
    }

    private static ToolDefinition exportSummary() {
        return new ToolDefinition(
                "memory_export_summary",
                "Digest a period or sprint as Markdown: sessions by outcome, decisions, solutions, failed approaches"
                        + " and most-touched files.",
                List.of(text("since", "A date, or 14d"), text("tag", ""), CURSOR, PROJECT),
                Effect.READS);
    }

    private static ToolDefinition listProjects() {
        return new ToolDefinition(
                "memory_list_projects",
                "List the user's projects, each with its stack, focus, blockers and next steps, from its entry of kind"
                        + " project.",
                List.of(CURSOR, PROJECT),
                Effect.READS);
    }
}
