package dev.repomem.setup;

import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words a failure as one line of a {@link Check}. */
final class Failures {
    private static final int LIMIT = 400;

    private Failures() {}

    static String of(IOException failure) {
        String message = OneLine.of(String.valueOf(failure.getMessage()), LIMIT);
        // The message of these is the bare path.
        if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return message + " is in the way";
        }
        return failure instanceof NoSuchFileException ? message + " does not exist" : message;
    }

    static String of(Subprocess.Result result) {
        return result.errors().isEmpty() ? "exit code " + result.exitCode() : OneLine.of(result.errors(), LIMIT);
    }
}
