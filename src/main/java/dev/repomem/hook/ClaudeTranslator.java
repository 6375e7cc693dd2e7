package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.util.List;

/** Claude Code's events. Codex has the same ones, with other tools. */
class ClaudeTranslator extends Translator {
    final String tool = input.text("tool_name");
    final String command = input.get("tool_input").text("command");

    ClaudeTranslator(Input input) {
        super(input);
    }

    @Override
    final List<Event> events(Environment there) {
        return switch (name()) {
            case "SessionStart" -> Events.start(input.text("source"));
            case "SubagentStart" -> List.of(new Moment.Start(Moment.Cause.SUBAGENT));
            case "UserPromptSubmit" -> Events.prompt(input.text("prompt"));
            case "PreToolUse" -> beforeTool(there);
            case "PostToolUse" -> afterTool(there);
            case "PostToolUseFailure" ->
                tool.equals("Bash") && !input.isTrue("is_interrupt")
                        ? Events.afterCommand(command, Result.FAILED, input.text("error"))
                        : List.of();
            case "Stop" ->
                List.of(new Moment.TurnEnd(input.isTrue("stop_hook_active"), input.text("last_assistant_message")));
            case "SessionEnd" -> Events.end("", input.text("transcript_path"), there);
            default -> List.of();
        };
    }

    List<Event> beforeTool(Environment there) {
        return switch (tool) {
            case "Bash" -> Events.beforeCommand(command);
            case "Edit", "MultiEdit", "Write", "NotebookEdit" -> Events.beforeEdit(files(), there);
            default -> List.of();
        };
    }

    List<Event> afterTool(Environment there) {
        Input response = input.get("tool_response");
        return switch (tool) {
            case "Bash" ->
                Events.afterCommand(
                        command, Result.SUCCEEDED, response.text("stdout") + "\n" + response.text("stderr"));
            case "Read" -> Events.afterFiles(files(), there);
            case "Edit", "MultiEdit", "Write", "NotebookEdit" -> Events.afterEdit(files(), there);
            default -> Events.afterOtherTool(tool, response);
        };
    }

    /** Codex discards an answer that has any key besides these. */
    @Override
    final String answer(Response response) {
        if (response instanceof Response.Deny deny) {
            return "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\"permissionDecision\":\"deny\","
                    + "\"permissionDecisionReason\":" + Answers.quoted(deny.reason()) + "}}";
        }
        if (response instanceof Response.Remind remind) {
            return Answers.decision("block", remind.text());
        }
        return response instanceof Response.Inject inject ? Answers.context(name(), inject.text()) : "";
    }

    private List<String> files() {
        return List.of(input.get("tool_input").text("file_path", "notebook_path"));
    }
}
