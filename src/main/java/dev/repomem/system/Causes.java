package dev.repomem.system;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Puts I/O failures into words; several of Java's give a path and no cause. */
public final class Causes {
    private static final int LONGEST_COMPLAINT = 400;

    private Causes() {}

    /** Returns what a program that failed had to say, as one line. */
    public static String of(Subprocess.Result result) {
        return result.errors().isEmpty()
                ? "exit code " + result.exitCode()
                : OneLine.of(result.errors(), LONGEST_COMPLAINT);
    }

    public static String of(IOException failure) {
        String message = failure.getMessage();
        if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return message + ": no such file or folder";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return message + ": a file is in the way";
        }
        return message == null ? failure.getClass().getSimpleName() : message;
    }
}
