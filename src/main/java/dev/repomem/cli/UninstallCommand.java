package dev.repomem.cli;

import dev.repomem.setup.Setup;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "uninstall",
        description = "Remove the wiring that init added. Never removes memory, and commits nothing.",
        footer = {"  repomem uninstall", "  repomem uninstall --host cursor --dry-run", "  repomem uninstall --user"})
final class UninstallCommand extends WiringCommand {
    @Override
    int run(Invocation invocation) throws IOException {
        Setup.Report report = new Setup(invocation.environment(), invocation.distribution())
                .uninstall(new Setup.Options(project(invocation), false, false, dryRun, hosts()));
        int code = print(report, invocation.out());
        printNextSteps(report, invocation.out());
        return code;
    }
}
