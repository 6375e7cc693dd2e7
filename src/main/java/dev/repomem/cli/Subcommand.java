package dev.repomem.cli;

import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.PrintStream;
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

    /** A PrintStream hides its failures, and a cut-off export or a lost token must not pass for success. */
    static void requireWritten(PrintStream out) {
        if (out.checkError()) {
            throw new UserError("The command ran, but its output could not be written in full")
                    .withHint("The disk may be full, or the reader may have closed the pipe.");
        }
    }

    final CommandSpec spec() {
        return Objects.requireNonNull(spec);
    }

    final Repomem top() {
        return (Repomem) spec().root().userObject();
    }
}
