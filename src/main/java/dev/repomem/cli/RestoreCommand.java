package dev.repomem.cli;

import dev.repomem.system.UserError;
import picocli.CommandLine.Command;

@Command(name = "restore", description = "Bring back an entry or an earlier version.", footer = "  repomem restore")
final class RestoreCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new UserError("This command is not built yet");
    }
}
