package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.system.Plural;
import dev.repomem.upkeep.Flaw;
import dev.repomem.upkeep.Inspection;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "check",
        description = "Fail on entry files that must not be merged: unreadable, in conflict, or holding a credential.",
        footer = {"  repomem check", "  repomem check --assume-private --format json"})
final class CheckCommand extends MemoryCommand {
    @Option(names = "--assume-private", description = "Pass marked credentials without asking the remotes, as in CI.")
    boolean assumePrivate;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
    String format = "text";

    @Option(names = "--json", description = "The same as --format json.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        if (!List.of("text", "json").contains(format)) {
            throw new ParameterException(spec().commandLine(), "--format must be text or json");
        }
        Inspection.Report report = Inspection.of(
                memory.projectStore(), assumePrivate ? Inspection.Privacy.ASSUMED : Inspection.Privacy.ASKED);
        List<Flaw> flaws = report.flaws();
        PrintStream out = invocation.out();
        if (json || format.equals("json")) {
            Json.print(
                    flaws.stream()
                            .map(flaw -> Json.object(
                                    "level",
                                    "error",
                                    "rule",
                                    flaw.rule(),
                                    "path",
                                    flaw.path(),
                                    "line",
                                    flaw.line(),
                                    "message",
                                    flaw.message(),
                                    "fingerprint",
                                    flaw.fingerprint()))
                            .toList(),
                    out);
        } else {
            flaws.forEach(flaw -> out.println(flaw.describe()));
            out.println(Plural.of(report.files(), "file") + " checked, " + Plural.of(flaws.size(), "error") + ".");
        }
        out.flush();
        if (flaws.stream().anyMatch(flaw -> !flaw.fingerprint().isEmpty())) {
            invocation
                    .err()
                    .println("hint: Remove each credential, and rotate it if it was ever pushed. For a false alarm,"
                            + " add its fingerprint to accepted_findings in .memory/config.yaml.");
        }
        return flaws.isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }
}
