package dev.repomem.mcp;

import dev.repomem.entry.Keyword;
import dev.repomem.mcp.ToolDefinition.Parameter;
import java.util.List;

/** Short ways to write a tool's parameters. */
final class Parameters {
    static final Parameter PROJECT = text("project", "");
    static final Parameter CURSOR = text("cursor", "");

    private Parameters() {}

    static Parameter required(String name, String description) {
        return new Parameter(name, ToolDefinition.Type.TEXT, description, true, List.of());
    }

    static Parameter optional(String name, ToolDefinition.Type type, String description) {
        return new Parameter(name, type, description, false, List.of());
    }

    static Parameter text(String name, String description) {
        return optional(name, ToolDefinition.Type.TEXT, description);
    }

    static Parameter list(String name, String description) {
        return optional(name, ToolDefinition.Type.TEXT_LIST, description);
    }

    static <K extends Enum<K> & Keyword> Parameter choice(String name, String description, Class<K> type) {
        return new Parameter(name, ToolDefinition.Type.TEXT, description, false, Keyword.words(type));
    }
}
