package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.setup.Setup;
import dev.repomem.upkeep.Check;
import dev.repomem.upkeep.Health;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Check the installation, the wiring and the memory, and say how to mend them.",
        footer = {"  repomem doctor", "  repomem -C ~/shop doctor --json"})
final class DoctorCommand extends MemoryCommand {
    @Option(names = "--json", description = "Print the checks as a JSON array.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Path root =
                memory.place() instanceof Place.Project project ? project.tree().root() : null;
        List<Check> checks =
                new ArrayList<>(new Setup(invocation.environment(), invocation.distribution()).diagnose(root));
        checks.addAll(Health.of(memory));
        if (!json) {
            return print(checks, invocation.out());
        }
        Json.print(
                checks.stream()
                        .map(check ->
                                Json.object("state", word(check), "finding", check.finding(), "remedy", check.remedy()))
                        .toList(),
                invocation.out());
        return exitCode(checks);
    }

    /** Returns the exit code that the checks call for. */
    static int print(List<Check> checks, PrintStream out) {
        for (Check check : checks) {
            out.printf("%-8s %s%n", word(check), check.finding());
            if (!check.remedy().isEmpty()) {
                out.printf("%-8s %s%n", "", check.remedy());
            }
        }
        return exitCode(checks);
    }

    private static int exitCode(List<Check> checks) {
        return checks.stream().anyMatch(check -> check.state() == Check.State.FAILED)
                ? Dispatcher.FAILURE
                : Dispatcher.SUCCESS;
    }

    private static String word(Check check) {
        return check.state().name().toLowerCase(Locale.ROOT);
    }
}
