package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.Notices;
import dev.repomem.system.Plural;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "index",
        description = "Finish indexing now, so that the next search need not.",
        footer = "  git pull && repomem index")
final class IndexCommand extends MemoryCommand {
    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        int entries;
        try (ProgressBar bar = new ProgressBar(invocation)) {
            entries = memory.index(bar);
        }
        invocation.out().println("The index holds " + Plural.of(entries, "entry") + ".");
        Notices.of(memory, memory.library()).forEach(invocation.err()::println);
        return Dispatcher.SUCCESS;
    }
}
