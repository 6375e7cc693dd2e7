package dev.repomem.mcp;

import java.util.List;

/**
 * A tool as a model sees it. Its schema is flat, with one type for each parameter, since hosts drop or refuse more.
 *
 * @param alwaysLoad whether a host that shows only the names of tools should show this one in full from the start
 */
public record ToolDefinition(
        String name, String description, List<Parameter> parameters, Effect effect, boolean alwaysLoad) {
    /** What a call does to the memory. Hosts decide by it whether to ask the user first. */
    public enum Effect {
        READS,
        /** Writes, and takes nothing away. */
        ADDS,
        /** May overwrite or remove; repeating the call does no more. */
        CHANGES
    }

    public enum Type {
        TEXT,
        TEXT_LIST,
        INTEGER,
        NUMBER,
        BOOLEAN
    }

    /** One argument. An empty description, or an empty list of choices, is left out of the schema. */
    public record Parameter(String name, Type type, String description, boolean required, List<String> choices) {
        public Parameter {
            choices = List.copyOf(choices);
        }
    }

    public ToolDefinition {
        parameters = List.copyOf(parameters);
    }

    public ToolDefinition(String name, String description, List<Parameter> parameters, Effect effect) {
        this(name, description, parameters, effect, false);
    }

    public ToolDefinition alwaysLoaded() {
        return new ToolDefinition(name, description, parameters, effect, true);
    }
}
