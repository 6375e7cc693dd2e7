package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.SessionText;
import dev.repomem.setup.Setup;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Install repomem for you, and wire Claude Code into a project. Commits nothing.",
        footer = {"  repomem init", "  repomem init --example ~/shop", "  repomem init --dry-run"})
final class InitCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The project; made a repository if it is none. Default: here.")
    String folder = ".";

    @Option(names = "--example", description = "Seed it with the memory of an invented web shop.")
    boolean example;

    @Option(names = "--git-hooks", description = "Add a pre-push hook that keeps credentials off public remotes.")
    boolean gitHooks;

    @Option(names = "--dry-run", description = "Only show what would change.")
    boolean dryRun;

    @Override
    int run(Invocation invocation) throws IOException {
        Setup.Options options = new Setup.Options(invocation.environment().resolve(folder), example, gitHooks, dryRun);
        Setup.Report report =
                new Setup(invocation.environment(), invocation.distribution()).init(options, invocation.err()::println);
        PrintStream out = invocation.out();
        printChanges(report, out);
        out.println();
        int code = DoctorCommand.print(report.checks(), out);
        if (!dryRun) {
            try (Memory memory = invocation.in(report.projectRoot().toString()).openMemory()) {
                out.println("\nAn agent's session here starts with:\n");
                SessionText.of(memory).lines().forEach(line -> out.println(("    " + line).stripTrailing()));
            }
            out.println("\nNext:");
            report.nextSteps().forEach(step -> out.println("  " + step));
        }
        return code;
    }

    private void printChanges(Setup.Report report, PrintStream out) {
        Path root = report.projectRoot();
        if (report.changes().isEmpty()) {
            out.println("Nothing to change in " + root + ".");
            return;
        }
        out.println((dryRun ? "Would change, for " : "Changed, for ") + root + ":");
        for (Setup.Change change : report.changes()) {
            Path file = change.file();
            out.printf("  %-9s %s%n", change.what(), file.startsWith(root) ? root.relativize(file) : file);
        }
    }
}
