package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.ChangeText;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Remove an entry, and commit that.", footer = "  repomem delete k3x9qd2m")
final class DeleteCommand extends MemoryCommand {
    @Parameters(paramLabel = "ID", description = GetCommand.ID_HELP)
    String id = "";

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        invocation.out().println(ChangeText.of(memory.delete(arguments(Map.of("id", id)))));
        return Dispatcher.SUCCESS;
    }
}
