package dev.repomem.cli;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@code repomem}. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    /** Returns the exit code. */
    abstract int run(Invocation invocation) throws IOException;

    @Override
    public final Integer call() throws IOException {
        return run(top().invocation());
    }

    final CommandSpec spec() {
        return Objects.requireNonNull(spec);
    }

    final Repomem top() {
        return (Repomem) spec().root().userObject();
    }
}
