package dev.repomem.mcp;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tools that a server offers. One connection makes its calls one at a time, on one thread. */
public interface Toolbox {
    /** Returns what a host may tell its model about the server as a whole. */
    String instructions();

    List<ToolDefinition> definitions();

    /**
     * Runs one of the defined tools. Bad input is an error reply, never an exception.
     *
     * @param arguments as the client sent them, unchecked: strings, numbers, booleans, lists, maps and nulls
     * @param roots the folders that the client works in, or none if it does not say; may wait a moment for the client
     */
    ToolReply call(String name, Map<String, @Nullable Object> arguments, Supplier<List<Path>> roots);
}
