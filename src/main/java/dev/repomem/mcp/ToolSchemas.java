package dev.repomem.mcp;

import dev.repomem.mcp.ToolDefinition.Effect;
import dev.repomem.mcp.ToolDefinition.Parameter;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts a definition into the protocol's terms, in few characters: each one is paid for in every session's context. */
final class ToolSchemas {
    private ToolSchemas() {}

    static Tool toolFor(ToolDefinition definition) {
        Tool.Builder tool = Tool.builder(definition.name(), inputSchema(definition.parameters()))
                .description(definition.description())
                .annotations(annotations(definition.effect()));
        if (definition.alwaysLoad()) {
            tool.meta(Map.of("anthropic/alwaysLoad", true));
        }
        return tool.build();
    }

    private static ToolAnnotations annotations(Effect effect) {
        ToolAnnotations.Builder hints =
                ToolAnnotations.builder().readOnlyHint(effect == Effect.READS).openWorldHint(false);
        return switch (effect) {
            case READS -> hints.build();
            case ADDS -> hints.destructiveHint(false).build();
            case CHANGES -> hints.destructiveHint(true).idempotentHint(true).build();
        };
    }

    private static Map<String, Object> inputSchema(List<Parameter> parameters) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (Parameter parameter : parameters) {
            properties.put(parameter.name(), property(parameter));
            if (parameter.required()) {
                required.add(parameter.name());
            }
        }
        Map<String, Object> schema = ofType("object");
        schema.put("properties", properties);
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        return schema;
    }

    private static Map<String, Object> property(Parameter parameter) {
        Map<String, Object> property = ofType(
                switch (parameter.type()) {
                    case TEXT, TEXT_LIST -> "string";
                    case INTEGER -> "integer";
                    case NUMBER -> "number";
                    case BOOLEAN -> "boolean";
                });
        if (!parameter.choices().isEmpty()) {
            property.put("enum", parameter.choices());
        }
        if (parameter.type() == ToolDefinition.Type.TEXT_LIST) {
            Map<String, Object> items = property;
            property = ofType("array");
            property.put("items", items);
        }
        if (!parameter.description().isEmpty()) {
            property.put("description", parameter.description());
        }
        return property;
    }

    private static Map<String, Object> ofType(String type) {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("type", type);
        return schema;
    }
}
