package dev.repomem.mcp;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import java.io.IOException;

/** A tool's definition, and the use case behind it. */
record Tool(ToolDefinition definition, Action action) {
    interface Action {
        String run(Memory memory, Arguments arguments) throws IOException;
    }
}
