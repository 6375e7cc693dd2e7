package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.system.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a transcript into events. Each host's rows have a shape of their own, so none need be named. */
final class TranscriptRows {
    private static final Set<String> EDITORS =
            Set.of("Edit", "MultiEdit", "Write", "NotebookEdit", "write_file", "replace", "editor");

    /** How the texts begin that a host writes in the user's name. */
    private static final List<String> NOT_THE_USERS = List.of(
            "<command-",
            "<local-command-",
            "<system-reminder>",
            "<hook_context>",
            "<session_context>",
            "<task-notification>",
            "<bash-",
            "[Request interrupted",
            "[SYSTEM]",
            "Stop hook feedback:");

    private final Environment there;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, Input> calls = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private String answer = "";

    TranscriptRows(Environment there) {
        this.there = there;
    }

    List<Event> events() {
        return Events.both(events, List.of(new Moment.TurnEnd(false, answer)));
    }

    void add(Input row) {
        if (row.get("payload").text("type").equals("item_completed")) {
            addCodexItem(row.get("payload").get("item"));
            return;
        }
        if (row.isTrue("isSidechain") || row.isTrue("isMeta") || row.isTrue("isCompactSummary")) {
            return;
        }
        String role = row.text("role", "type");
        List<Input> blocks = row.get("message").get("content").items();
        // Gemini writes a row again when it changes.
        boolean isNew = row.text("id").isEmpty() || seen.add(row.text("id"));
        StringJoiner text = new StringJoiner("\n");
        for (Input block : blocks.isEmpty() ? row.get("content").items() : blocks) {
            String words = block.text() + block.text("text");
            if (block.text("type").equals("tool_use")) {
                calls.put(block.text("id"), block);
            } else if (block.text("type").equals("tool_result")) {
                addResult(calls.remove(block.text("tool_use_id")), block);
            } else if (!words.isBlank()) {
                text.add(role.equals("user") ? usersWords(words) : words);
            }
        }
        for (Input call : row.get("toolCalls").items()) {
            addGeminiCall(call);
        }
        if (role.equals("user") && isNew) {
            events.addAll(Events.prompt(text.toString()));
        } else if ((role.equals("assistant") || role.equals("gemini")) && text.length() > 0) {
            answer = text.toString();
        }
    }

    private void addResult(@Nullable Input call, Input result) {
        if (call == null) {
            return;
        }
        String tool = call.text("name");
        Input input = call.get("input");
        String output = result.get("content").allText();
        if (result.isTrue("is_error")) {
            // A command that was refused or interrupted has no exit code, and did not fail.
            if (tool.equals("Bash") && output.startsWith("Exit code ")) {
                events.addAll(Events.afterCommand(input.text("command"), Result.FAILED, output));
            }
        } else if (tool.equals("Bash")) {
            events.addAll(Events.afterCommand(input.text("command"), Result.SUCCEEDED, output));
        } else if (EDITORS.contains(tool)) {
            events.addAll(Events.afterEdit(List.of(input.text("file_path", "notebook_path", "path")), there));
        } else {
            events.addAll(Events.afterOtherTool(tool, result.get("content")));
        }
    }

    private void addGeminiCall(Input call) {
        String tool = call.text("name");
        if (call.get("result").items().isEmpty() || !seen.add("call " + call.text("id"))) {
            return;
        }
        Input response =
                call.get("result").items().get(0).get("functionResponse").get("response");
        if (tool.equals("run_shell_command")) {
            events.addAll(GeminiTranslator.afterCommand(call.get("args"), response.text("output"), false));
        } else if (call.text("status").equals("success")) {
            events.addAll(
                    EDITORS.contains(tool)
                            ? Events.afterEdit(List.of(call.get("args").text("file_path")), there)
                            : Events.afterOtherTool(tool, response));
        }
    }

    private void addCodexItem(Input item) {
        StringJoiner text = new StringJoiner("\n");
        for (Input block : item.get("content").items()) {
            text.add(block.text("text"));
        }
        switch (item.text("type")) {
            case "UserMessage" -> events.addAll(Events.prompt(usersWords(text.toString())));
            case "AgentMessage" -> answer = text.toString();
            case "McpToolCall" -> events.addAll(Events.afterOtherTool(item.text("tool"), item.get("result")));
            case "FileChange" -> {
                if (item.text("status").equals("completed")) {
                    events.addAll(Events.afterEdit(item.get("changes").names(), there));
                }
            }
            case "CommandExecution" -> {
                List<Input> words = item.get("command").items();
                String code = item.text("exit_code");
                if (!words.isEmpty() && !code.isEmpty()) {
                    events.addAll(Events.afterCommand(
                            words.get(words.size() - 1).text(),
                            code.equals("0") ? Result.SUCCEEDED : Result.FAILED,
                            item.text("aggregated_output")));
                }
            }
            default -> {}
        }
    }

    private static String usersWords(String text) {
        String words = ClineTranslator.unwrapped(GeminiTranslator.usersWords(text));
        for (String start : NOT_THE_USERS) {
            if (words.startsWith(start)) {
                return "";
            }
        }
        return words;
    }
}
