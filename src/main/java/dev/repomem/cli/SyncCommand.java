package dev.repomem.cli;

import dev.repomem.system.UserError;
import picocli.CommandLine.Command;

@Command(name = "sync", description = "Pull and push the global memory.", footer = "  repomem sync")
final class SyncCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new UserError("This command is not built yet");
    }
}
