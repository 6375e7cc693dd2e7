package dev.repomem.cli;

import dev.repomem.setup.Installation;
import java.io.IOException;
import picocli.CommandLine.Command;

/** For the Claude Code plugin, which is its own wiring. */
@Command(
        name = "install",
        hidden = true,
        description = "Install this build as ~/.local/bin/repomem, and wire nothing.",
        footer = "  bin/repomem install")
final class InstallCommand extends Subcommand {
    @Override
    int run(Invocation invocation) throws IOException {
        return DoctorCommand.print(
                Installation.installAlone(
                        invocation.environment(), invocation.distribution(), invocation.err()::println),
                invocation.out());
    }
}
