package dev.repomem.cli;

import dev.repomem.memory.Failure;
import dev.repomem.merge.UnattendedMerge;
import dev.repomem.system.Environment;
import dev.repomem.system.Plural;
import dev.repomem.upkeep.GlobalSync;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "sync",
        description = {
            "Pull and push the global memory.",
            "An entry that two machines changed keeps both versions. No project is pulled or pushed."
        },
        footer = {"  repomem sync --remote git@example.com:me/memory.git", "  repomem sync"})
final class SyncCommand extends Subcommand {
    @Option(names = "--remote", paramLabel = "URL", description = "Sync with this repository, now and from now on.")
    @Nullable
    String remote;

    @Override
    int run(Invocation invocation) throws IOException {
        if (remote != null && remote.isBlank()) {
            throw new ParameterException(spec().commandLine(), "--remote needs a URL or a path");
        }
        Environment environment = invocation.environment();
        try (GlobalSync sync =
                new GlobalSync(environment, invocation.clock(), scratch -> new UnattendedMerge(environment, scratch))) {
            GlobalSync.Report report = sync.run(Optional.ofNullable(remote));
            invocation
                    .out()
                    .println("Pulled " + Plural.of(report.pulled(), "entry") + ", pushed " + report.pushed() + ".");
            report.notes().forEach(invocation.out()::println);
            report.unfinished().map(Failure::of).ifPresent(invocation::report);
            return report.unfinished().isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
        }
    }
}
