package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.util.List;

/** Gemini CLI's events. It has none for a subagent, and none that tells of a compaction. */
final class GeminiTranslator extends Translator {
    private static final String START_TEXT_END = "</hook_context>";
    private static final String ESCAPES = "\n(Above, &lt; and &gt; stand for the less-than and greater-than signs.)";

    private final String tool = input.text("tool_name");
    private final String command = commandIn(input.get("tool_input"));
    private final List<String> files = List.of(input.get("tool_input").text("file_path", "absolute_path"));

    GeminiTranslator(Input input) {
        super(input);
    }

    @Override
    List<Event> events(Environment there) {
        return switch (name()) {
            case "SessionStart" -> Events.start(input.text("source"));
            case "BeforeAgent" -> Events.prompt(usersWords(input.text("prompt")));
            case "BeforeTool" ->
                switch (tool) {
                    case "run_shell_command" -> Events.beforeCommand(command);
                    case "write_file", "replace" -> Events.beforeEdit(files, there);
                    default -> List.of();
                };
            case "AfterTool" ->
                switch (tool) {
                    case "run_shell_command" ->
                        afterCommand(
                                input.get("tool_input"),
                                input.get("tool_response").text("llmContent"),
                                failed());
                    case "read_file" -> Events.afterFiles(files, there);
                    case "write_file", "replace" ->
                        failed() ? Events.afterFiles(files, there) : Events.afterEdit(files, there);
                    default -> failed() ? List.of() : Events.afterOtherTool(tool, input.get("tool_response"));
                };
            case "AfterAgent" ->
                List.of(new Moment.TurnEnd(input.isTrue("stop_hook_active"), input.text("prompt_response")));
            case "SessionEnd" -> Events.end("", input.text("transcript_path"), there);
            default -> List.of();
        };
    }

    @Override
    boolean warnsAfterwards() {
        return true;
    }

    @Override
    String answer(Response response) {
        if (response instanceof Response.Deny deny) {
            return Answers.decision("deny", deny.reason());
        }
        if (response instanceof Response.Remind remind) {
            return Answers.decision("block", remind.text());
        }
        if (response instanceof Response.Inject inject) {
            // Gemini escapes these two signs, and a command that the model copied that way would not run.
            String text = inject.text();
            return Answers.context(name(), text.contains("<") || text.contains(">") ? text + ESCAPES : text);
        }
        return "";
    }

    /** Returns shell text that is only ever read, never run. */
    private static String commandIn(Input call) {
        String folder = call.text("dir_path");
        return (folder.isEmpty() ? "" : "cd '" + folder.replace("'", "'\\''") + "' && ") + call.text("command");
    }

    /** A headless run puts the session-start text first. That text is escaped, so it cannot hold the closing tag. */
    static String usersWords(String prompt) {
        int end = prompt.startsWith("<hook_context>") ? prompt.indexOf(START_TEXT_END) : -1;
        return end < 0 ? prompt : prompt.substring(end + START_TEXT_END.length());
    }

    /** The report is "Output: …", then a line for each thing of note, with the exit code only if it is not 0. */
    static List<Event> afterCommand(Input call, String report, boolean isError) {
        String command = commandIn(call);
        int start = report.indexOf("Output: ");
        if (start < 0) {
            return Events.afterCommand(command, isError ? Result.FAILED : Result.UNKNOWN, report);
        }
        String output = before("\nProcess Group PGID: ", before("\n</untrusted_context>", report.substring(start)))
                .substring("Output: ".length());
        boolean failed = isError || output.contains("\nExit Code: ") || output.contains("\nSignal: ");
        return Events.afterCommand(command, failed ? Result.FAILED : Result.SUCCEEDED, before("\nExit Code: ", output));
    }

    private boolean failed() {
        return !input.get("tool_response").get("error").items().isEmpty();
    }

    private static String before(String mark, String text) {
        int end = text.lastIndexOf(mark);
        return end < 0 ? text : text.substring(0, end);
    }
}
