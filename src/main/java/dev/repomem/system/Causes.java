package dev.repomem.system;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Puts I/O failures into words; several of Java's give a path and no cause. */
public final class Causes {
    private Causes() {}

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
