package dev.repomem.cli;

import dev.repomem.system.UserError;
import picocli.CommandLine.Command;

@Command(name = "review", description = "List what needs attention.", footer = "  repomem review")
final class ReviewCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new UserError("This command is not built yet");
    }
}
