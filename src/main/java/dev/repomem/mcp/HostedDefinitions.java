package dev.repomem.mcp;

import dev.repomem.entry.Scope;
import dev.repomem.mcp.ToolDefinition.Parameter;
import java.util.List;
import java.util.Map;

/** Rewords the tools' definitions for a caller who has project names in place of paths, and only the team's scope. */
final class HostedDefinitions {
    private static final Map<String, String> REWORDED = Map.of(
            " or the scope local", "",
            "the user's private journal when its task ends, well or badly. The next session starts with its next steps.",
                    "this token's private journal when its task ends, well or badly. memory_search(kind=\"session\") finds it.",
            "vanished, ", "",
            ", worth making a rule", "",
            "Copy finished task", "Copy committed task");

    private HostedDefinitions() {}

    static ToolDefinition of(ToolDefinition tool) {
        String description = tool.description();
        for (Map.Entry<String, String> words : REWORDED.entrySet()) {
            description = description.replace(words.getKey(), words.getValue());
        }
        List<Parameter> parameters = tool.name().equals("memory_write")
                ? tool.parameters().stream().map(HostedDefinitions::ofWrite).toList()
                : tool.parameters();
        return new ToolDefinition(tool.name(), description, parameters, tool.effect(), tool.alwaysLoad());
    }

    private static Parameter ofWrite(Parameter parameter) {
        return switch (parameter.name()) {
            case "project" -> Parameters.text("project", "Its name; needed by every tool if you have several");
            case "scope" -> new Parameter("scope", parameter.type(), "", false, List.of(Scope.PROJECT.word()));
            default -> parameter;
        };
    }
}
