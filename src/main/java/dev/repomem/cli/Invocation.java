package dev.repomem.cli;

import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.BooleanSupplier;

/**
 * All that one run of a command can see of the world.
 *
 * @param distribution the folder that holds the launcher's {@code bin/}
 * @param terminal whether a person is at both the input and the output
 */
public record Invocation(
        Environment environment,
        Clock clock,
        Path distribution,
        InputStream in,
        PrintStream out,
        PrintStream err,
        BooleanSupplier terminal) {

    /** Returns this run as if started in another folder. */
    Invocation in(String folder) {
        Path path = environment.resolve(folder);
        if (!Files.isDirectory(path)) {
            throw new UserError(OneLine.of(path.toString()) + " is not a folder")
                    .withHint("Check the folder after -C.");
        }
        return new Invocation(environment.in(path), clock, distribution, in, out, err, terminal);
    }

    Memory openMemory() throws IOException {
        return new Memory(new Places(environment).here(), environment, clock);
    }

    void report(Failure failure) {
        out.flush();
        err.println("repomem: " + failure.problem());
        if (!failure.hint().isEmpty()) {
            err.println("hint: " + failure.hint());
        }
    }
}
