package dev.repomem.mcp;

import dev.repomem.mcp.ToolDefinition.Effect;
import dev.repomem.recall.GuardrailCheck;
import java.util.List;

/** The tools that {@code serve --tools core} leaves out. */
final class ExtraTools {
    private ExtraTools() {}

    static List<Tool> all() {
        return List.of(new Tool(checkGuardrails(), GuardrailCheck::reply));
    }

    private static ToolDefinition checkGuardrails() {
        return new ToolDefinition(
                "memory_check_guardrails",
                "Ask which of the team's guardrails bear on an action, before one that is risky or hard to undo.",
                List.of(CoreTools.required("action", "A command, or what you are about to do"), CoreTools.PROJECT),
                Effect.READS);
    }
}
