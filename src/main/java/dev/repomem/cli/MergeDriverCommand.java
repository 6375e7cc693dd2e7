package dev.repomem.cli;

import dev.repomem.system.UserError;
import picocli.CommandLine.Command;

@Command(
        name = "merge-driver",
        description = "Merge one entry by field. Git calls it.",
        footer = "  repomem merge-driver")
final class MergeDriverCommand extends Subcommand {
    @Override
    int run(Invocation invocation) {
        throw new UserError("This command is not built yet");
    }
}
