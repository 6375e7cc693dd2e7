package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.memory.Registry;
import dev.repomem.recall.SessionText;
import dev.repomem.setup.Setup;
import java.io.IOException;
import java.io.PrintStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = {
            "Install repomem for you, and wire it into the agents that it detects.",
            "Commits nothing. A folder that is in no repository is made one."
        },
        footer = {
            "  repomem init",
            "  repomem init --example ~/shop",
            "  repomem init --host codex,gemini --dry-run",
            "  repomem init --user"
        })
final class InitCommand extends WiringCommand {
    @Option(names = "--example", description = "Seed it with the memory of an invented web shop.")
    boolean example;

    @Option(names = "--git-hooks", description = "Add a pre-push hook that keeps credentials off public remotes.")
    boolean gitHooks;

    @Override
    int run(Invocation invocation) throws IOException {
        refuseWithUser(example, "--example");
        refuseWithUser(gitHooks, "--git-hooks");
        Setup.Options options = new Setup.Options(project(invocation), example, gitHooks, dryRun, hosts());
        Setup.Report report =
                new Setup(invocation.environment(), invocation.distribution()).init(options, invocation.err()::println);
        PrintStream out = invocation.out();
        int code = print(report, out);
        if (!dryRun && !user) {
            try (Memory memory = invocation.in(report.projectRoot().toString()).openMemory()) {
                if (memory.place() instanceof Place.Project project) {
                    new Registry(invocation.environment()).add(project.tree());
                }
                out.println("\nAn agent's session here starts with:\n");
                SessionText.of(memory).lines().forEach(line -> out.println(("    " + line).stripTrailing()));
            }
        }
        printNextSteps(report, out);
        return code;
    }
}
