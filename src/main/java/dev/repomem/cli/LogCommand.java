package dev.repomem.cli;

import dev.repomem.system.UserError;
import picocli.CommandLine.Command;

@Command(name = "log", description = "Show who changed what, and when.", footer = "  repomem log")
final class LogCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new UserError("This command is not built yet");
    }
}
