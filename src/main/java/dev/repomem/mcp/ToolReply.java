package dev.repomem.mcp;

import dev.repomem.memory.Failure;

/** The one block of text that a tool answers with. An error's text gives the cause and the next step. */
public record ToolReply(String text, boolean isError) {
    static ToolReply failed(Exception cause) {
        Failure failure = Failure.of(cause);
        return new ToolReply((failure.problem() + "\n" + failure.hint()).strip(), true);
    }
}
