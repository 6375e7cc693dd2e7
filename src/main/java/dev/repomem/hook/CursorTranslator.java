package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.util.List;

/** Cursor's events. It takes no text at a subagent's start or after a compaction. */
final class CursorTranslator extends Translator {
    private final String tool = input.text("tool_name");
    private final Input arguments = input.get("tool_input").decoded();
    private final List<String> files = List.of(arguments.text("file_path", "path"));

    CursorTranslator(Input input) {
        super(input);
    }

    /** Cursor also runs the hooks in Claude Code's settings, but begins its events' names in lower case. */
    static boolean wrote(Input input) {
        String event = input.text("hook_event_name");
        return !event.isEmpty() && Character.isLowerCase(event.charAt(0));
    }

    @Override
    List<Event> events(Environment there) {
        return switch (name()) {
            case "sessionStart" -> Events.start("");
            case "beforeSubmitPrompt" -> Events.prompt(input.text("prompt"));
            case "beforeShellExecution" -> Events.beforeCommand(input.text("command"));
            case "preToolUse" ->
                switch (tool) {
                    case "Shell" -> Events.beforeCommand(arguments.text("command"));
                    case "Write", "StrReplace", "Delete" -> Events.beforeEdit(files, there);
                    default -> List.of();
                };
            case "postToolUse" ->
                switch (tool) {
                    case "Shell" -> afterCommand();
                    case "Read" -> Events.afterFiles(files, there);
                    case "Write", "StrReplace", "Delete" -> Events.afterEdit(files, there);
                    default -> Events.afterOtherTool(tool, input.get("tool_output"));
                };
            case "postToolUseFailure" ->
                tool.equals("Shell")
                                && !input.isTrue("is_interrupt")
                                && !input.text("failure_type").equals("permission_denied")
                        ? Events.afterCommand(arguments.text("command"), Result.FAILED, input.text("error_message"))
                        : List.of();
            case "sessionEnd" -> Events.end("", input.text("transcript_path"), there);
            case "stop" ->
                input.text("status").equals("completed")
                        ? List.of(new Moment.TurnEnd(!isZeroOrAbsent(input.text("loop_count"))))
                        : List.of();
            default -> List.of();
        };
    }

    /** A person's own hooks run inside {@code ~/.cursor}, so the process's folder says nothing. */
    @Override
    String folder() {
        return super.folder().isEmpty() ? firstOf("workspace_roots") : super.folder();
    }

    @Override
    String session() {
        return input.text("conversation_id", "session_id");
    }

    @Override
    boolean warnsAfterwards() {
        return true;
    }

    @Override
    String answer(Response response) {
        if (response instanceof Response.Deny deny) {
            String reason = Answers.quoted(deny.reason());
            return "{\"permission\":\"deny\",\"user_message\":" + reason + ",\"agent_message\":" + reason + "}";
        }
        if (response instanceof Response.Remind remind) {
            return "{\"followup_message\":" + Answers.quoted(remind.text()) + "}";
        }
        // An answer before a tool must give a permission, and the only harmless one is none.
        boolean beforeTool = name().equals("beforeShellExecution") || name().equals("preToolUse");
        if (response instanceof Response.Inject inject && !beforeTool) {
            return (name().equals("beforeSubmitPrompt") ? "{\"continue\":true," : "{") + "\"additional_context\":"
                    + Answers.quoted(inject.text()) + "}";
        }
        return "";
    }

    private List<Event> afterCommand() {
        Input output = input.get("tool_output").decoded();
        String code = output.text("exitCode");
        return Events.afterCommand(
                arguments.text("command"),
                code.isEmpty() ? Result.UNKNOWN : code.equals("0") ? Result.SUCCEEDED : Result.FAILED,
                output.text() + output.text("output", "stdout") + "\n" + output.text("stderr"));
    }

    private static boolean isZeroOrAbsent(String number) {
        return number.isEmpty() || number.equals("0");
    }
}
