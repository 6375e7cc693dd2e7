package dev.repomem.hook;

import dev.repomem.recall.Moment;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Cline's events, from three callers. The extension names an event after its hook's file. The command-line program
 * runs the same files under names in lower case, and drops their text at a start or a prompt; so it also gets our
 * plugin, whose events begin with {@code plugin_}.
 */
final class ClineTranslator extends Translator {
    private static final String PLUGIN = "plugins/repomem.js";

    ClineTranslator(Input input) {
        super(input);
    }

    @Override
    List<Event> events(Environment there) {
        return switch (name()) {
            case "TaskStart" -> List.of(new Moment.Start(Moment.Cause.RUN));
            case "UserPromptSubmit", "plugin_prompt" -> nextPrompt();
            case "plugin_start" -> Events.both(Events.start(""), prompt());
            case "PreToolUse", "plugin_tool" -> beforeTool(there);
            // A file's denial ends the whole run, where the plugin's skips one call.
            case "tool_call" -> hasPlugin(there) ? List.of() : beforeTool(there);
            case "PostToolUse", "tool_result" -> afterTool(there);
            // Cline has no end of a session, so the record is brought up to date after each run.
            case "TaskComplete", "agent_end", "TaskCancel", "agent_abort", "SessionShutdown", "session_shutdown" ->
                end(there);
            default -> List.of();
        };
    }

    @Override
    String name() {
        return input.text("hookName");
    }

    @Override
    String folder() {
        return firstOf("workspaceRoots");
    }

    @Override
    String session() {
        return input.text("taskId");
    }

    /** The main agent has an id too, and no parent. */
    @Override
    String agent() {
        return input.text("parent_agent_id").isEmpty() ? "" : super.agent();
    }

    @Override
    String answer(Response response) {
        if (response instanceof Response.Deny deny) {
            return "{\"cancel\":true,\"contextModification\":\"\",\"errorMessage\":" + Answers.quoted(deny.reason())
                    + "}";
        }
        if (response instanceof Response.Inject inject) {
            // The extension starts the server without saying which folder is open.
            String project = name().equals("TaskStart")
                    ? "\nPass project=" + Answers.quoted(folder()) + " to each memory tool."
                    : "";
            return "{\"cancel\":false,\"contextModification\":" + Answers.quoted(inject.text() + project)
                    + ",\"errorMessage\":\"\"}";
        }
        return "";
    }

    /** Cline takes no answer at a turn's end, so a reminder waits for the next prompt. */
    private List<Event> nextPrompt() {
        List<Event> prompt = prompt();
        return prompt.isEmpty() ? prompt : Events.both(List.of(new Moment.TurnEnd(false)), prompt);
    }

    private List<Event> end(Environment there) {
        String answer = input.get("turn").text("outputText");
        String id = input.get("sessionContext").text("rootSessionId");
        String folder = homeOf(there) + "/data/sessions/";
        return Events.end(
                answer.isEmpty() ? input.get("taskComplete").get("taskMetadata").text("result") : answer,
                id.isEmpty() || id.contains("/") ? "" : folder + id + "/" + id + ".messages.json",
                there);
    }

    private List<Event> prompt() {
        return Events.prompt(unwrapped(input.get("userPromptSubmit").text("prompt")));
    }

    static String unwrapped(String prompt) {
        String text = prompt.strip();
        for (String tag : List.of("user_input", "task", "feedback", "user_message", "user_query")) {
            int end = text.lastIndexOf("</" + tag + ">");
            if (text.startsWith("<" + tag) && end > text.indexOf('>')) {
                return text.substring(text.indexOf('>') + 1, end).strip();
            }
        }
        return text;
    }

    private List<Event> beforeTool(Environment there) {
        ClineCall call = new ClineCall(input.get("preToolUse"));
        List<Event> events = new ArrayList<>(Events.beforeEdit(call.edited(), there));
        for (String command : call.commands()) {
            events.addAll(Events.beforeCommand(command));
        }
        return events;
    }

    private List<Event> afterTool(Environment there) {
        Input report = input.get("postToolUse");
        ClineCall call = new ClineCall(report);
        List<Event> events = new ArrayList<>(Events.afterEdit(call.edited(), there));
        events.addAll(Events.afterFiles(call.read(), there));
        List<String> commands = call.commands();
        List<Input> results = report.get("result").decoded().items();
        for (int i = 0; i < commands.size(); i++) {
            Input own = i < results.size() ? results.get(i) : report;
            // A call succeeds if its commands could be started; only a command's own report knows its exit.
            events.addAll(
                    own.text("query").isEmpty()
                            ? Events.afterCommand(
                                    commands.get(i),
                                    report.isTrue("success") ? Result.UNKNOWN : Result.FAILED,
                                    report.text("result"))
                            : Events.afterCommand(
                                    commands.get(i),
                                    own.isTrue("success") ? Result.SUCCEEDED : Result.FAILED,
                                    own.text("result") + "\n" + own.text("error")));
        }
        return report.isTrue("success")
                ? Events.both(events, Events.afterOtherTool(call.tool(), report.get("result")))
                : events;
    }

    private static boolean hasPlugin(Environment there) {
        Path own = there.resolve(homeOf(there));
        return Files.exists(there.resolve(".cline/" + PLUGIN)) || Files.exists(own.resolve(PLUGIN));
    }

    private static String homeOf(Environment there) {
        return there.variable("CLINE_DIR").orElse("~/.cline");
    }
}
