package dev.repomem.cli;

import dev.repomem.database.Database;
import dev.repomem.memory.Memory;
import dev.repomem.recall.Notices;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "index",
        description = "Finish indexing now, so that the next search need not.",
        footer = {"  git pull && repomem index", "  repomem index --drop-shared"})
final class IndexCommand extends MemoryCommand {
    @Option(
            names = "--drop-shared",
            description = "Instead, empty the index in PostgreSQL. Its servers rebuild it from git.")
    boolean dropShared;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        if (dropShared) {
            return dropShared(invocation);
        }
        int entries;
        try (ProgressBar bar = new ProgressBar(invocation)) {
            entries = memory.index(bar);
        }
        invocation.out().println("The index holds " + Plural.of(entries, "entry") + ".");
        Notices.of(memory, memory.library()).forEach(invocation.err()::println);
        return Dispatcher.SUCCESS;
    }

    private static int dropShared(Invocation invocation) {
        try (Database database = Database.configured(invocation.environment())
                .orElseThrow(() -> new UserError("There is no shared index, since database_url is not set")
                        .withHint("Run this with the settings of the HTTP server."))) {
            database.dropIndex();
        }
        invocation
                .out()
                .println(
                        "The shared index is empty. Tokens and journals are untouched. A project's next search rebuilds its part.");
        return Dispatcher.SUCCESS;
    }
}
