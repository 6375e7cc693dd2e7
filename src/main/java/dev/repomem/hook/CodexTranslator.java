package dev.repomem.hook;

import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Result;
import dev.repomem.system.Environment;
import java.util.List;

/**
 * Codex's tools. It edits by a patch, which may also be a shell command's here-document, and it does not say
 * whether a command failed.
 */
final class CodexTranslator extends ClaudeTranslator {
    CodexTranslator(Input input) {
        super(input);
    }

    @Override
    List<Event> beforeTool(Environment there) {
        return switch (tool) {
            case "Bash" ->
                Events.both(Events.beforeCommand(command), Events.beforeEdit(NamedFiles.inPatch(command), there));
            case "apply_patch" -> Events.beforeEdit(NamedFiles.inPatch(command), there);
            default -> List.of();
        };
    }

    @Override
    List<Event> afterTool(Environment there) {
        List<String> patched = NamedFiles.inPatch(command);
        return switch (tool) {
            case "Bash" ->
                Events.both(
                        Events.afterCommand(command, Result.UNKNOWN, input.text("tool_response")),
                        Events.afterEdit(patched, there));
            case "apply_patch" -> Events.afterEdit(patched, there);
            default -> Events.afterOtherTool(tool, input.get("tool_response"));
        };
    }
}
