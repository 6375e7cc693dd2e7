package dev.repomem.git;

import org.jspecify.annotations.Nullable;

/**
 * What one file is to be in a commit.
 *
 * @param path relative to the root of the work tree, with {@code /} between its names
 * @param content the bytes as the work tree holds them, before the user's filters; null removes the file
 */
@SuppressWarnings("ArrayRecordComponent") // Changes are never compared.
public record FileChange(String path, byte @Nullable [] content) {
    public FileChange {
        for (String name : path.split("/", -1)) {
            if (name.isEmpty() || name.equals(".") || name.equals("..") || name.indexOf('\0') >= 0) {
                throw new IllegalArgumentException("Not a path inside a work tree: " + path);
            }
        }
    }
}
