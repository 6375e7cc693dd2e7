package dev.repomem.cli;

import dev.repomem.entry.Keyword;
import dev.repomem.setup.Host;
import dev.repomem.setup.Setup;
import dev.repomem.system.UserError;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** What {@code init} and {@code uninstall} share: where and for which hosts they work, and how they report. */
abstract class WiringCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The project. Default: here.")
    @Nullable
    String folder;

    @Option(
            names = "--host",
            split = ",",
            paramLabel = "NAME",
            completionCandidates = Choices.Hosts.class,
            description = "Only these: ${COMPLETION-CANDIDATES}.")
    List<String> hosts = new ArrayList<>();

    @Option(names = "--user", description = "In your own settings, for all your projects.")
    boolean user;

    @Option(names = "--dry-run", description = "Only show what would change.")
    boolean dryRun;

    final @Nullable Path project(Invocation invocation) {
        refuseWithUser(folder != null, "DIR");
        return user ? null : invocation.environment().resolve(folder == null ? "." : folder);
    }

    final void refuseWithUser(boolean given, String argument) {
        if (user && given) {
            throw new ParameterException(
                    spec().commandLine(), argument + " is about one project, and cannot go with --user");
        }
    }

    final List<Host> hosts() {
        try {
            return hosts.stream().map(name -> Keyword.parse(Host.class, name)).toList();
        } catch (UserError e) {
            throw new ParameterException(
                    spec().commandLine(), e.problem() + ". " + e.hint().orElse(""), e);
        }
    }

    /** Returns the exit code that the report's checks call for. */
    final int print(Setup.Report report, PrintStream out) {
        Path root = report.projectRoot();
        String subject = user ? "all your projects" : root.toString();
        if (report.changes().isEmpty()) {
            out.println("Nothing to change for " + subject + ".");
        } else {
            out.println((dryRun ? "Would change, for " : "Changed, for ") + subject + ":");
        }
        for (Setup.Change change : report.changes()) {
            Path file = change.file();
            out.printf("  %-9s %s%n", change.what(), !user && file.startsWith(root) ? root.relativize(file) : file);
            report.previews().getOrDefault(file, List.of()).forEach(line -> out.println("      " + line));
        }
        if (!report.checks().isEmpty()) {
            out.println();
        }
        return DoctorCommand.print(report.checks(), out);
    }

    final void printNextSteps(Setup.Report report, PrintStream out) {
        if (!dryRun && !report.nextSteps().isEmpty()) {
            out.println("\nNext:");
            report.nextSteps().forEach(step -> out.println("  " + step));
        }
    }
}
