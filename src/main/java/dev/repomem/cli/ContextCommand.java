package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.Notices;
import dev.repomem.recall.SessionText;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "context",
        description = "Print the text that an agent's session starts with.",
        footer = "  repomem context")
final class ContextCommand extends MemoryCommand {
    @Option(names = "--json", description = "Print it as a JSON object, under \"text\".")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        String text = SessionText.of(memory);
        if (json) {
            Json.print(Map.of("text", text), invocation.out());
        } else {
            invocation.out().print(text);
        }
        if (text.isEmpty()) {
            Notices.of(memory, memory.library()).forEach(invocation.err()::println);
        }
        return Dispatcher.SUCCESS;
    }
}
