package dev.repomem.cli;

import dev.repomem.merge.MergeDriver;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "merge-driver",
        description = {
            "Merge one entry by field. Git calls it.",
            "The result replaces OURS. After a conflict it prints what is disputed, and exits 1."
        },
        footer = "  repomem merge-driver base.yaml ours.yaml theirs.yaml")
final class MergeDriverCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "BASE", description = "The common ancestor; empty if there is none.")
    String base = "";

    @Parameters(index = "1", paramLabel = "OURS", description = "The current version.")
    String ours = "";

    @Parameters(index = "2", paramLabel = "THEIRS", description = "The other version.")
    String theirs = "";

    @Parameters(
            index = "3",
            arity = "0..1",
            paramLabel = "PATH",
            description = "The file's path in the repository. Default: OURS.")
    @Nullable
    String path;

    @Option(names = "--marker-size", paramLabel = "N", description = "The length of conflict markers. Default: 7.")
    int markerSize = MergeDriver.SHORTEST_MARKER;

    @Option(names = "--ancestor", description = "Make the base of another merge: conflicts stay in it, and pass.")
    boolean ancestor;

    @Override
    int run(Invocation invocation) throws IOException {
        Environment environment = invocation.environment();
        MergeDriver driver = new MergeDriver(
                environment.resolve(base),
                environment.resolve(ours),
                environment.resolve(theirs),
                path == null ? ours : path,
                markerSize);
        if (ancestor) {
            driver.makeAncestor(environment);
            return Dispatcher.SUCCESS;
        }
        Optional<String> conflict = driver.run(environment);
        // On stdout, since that is how the registered command tells a conflict from a repomem that failed.
        conflict.ifPresent(invocation.out()::println);
        return conflict.isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }
}
