package dev.repomem.anchor;

import dev.repomem.git.CodeHistory;
import dev.repomem.git.Git;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The files of a project that one memory may look at. All that is known of the code comes through here, so what a
 * {@link CommittedCode} lacks cannot show in any reply. Paths are relative to the root, with forward slashes.
 */
public interface Code {
    /** Returns what a caller's paths are resolved against. It need not exist, so look at nothing below it. */
    Path root();

    /** Returns a path as an entry stores it, or throws a {@link UserError} if it leaves the repository. */
    String relative(String path);

    boolean exists(String path);

    boolean isFolder(String path);

    /** Tells whether a path is a regular file of the project. */
    boolean isPlainFile(String path);

    /** Returns a file's sketch, or the empty string for what is no plain file or cannot be read. */
    String sketch(String path);

    /** As {@link #sketch}, for one of many candidates: a large file is not worth reading. */
    String sketchIfSmall(String path);

    /** Returns how many candidates it is worth sketching in search of a file that has moved. */
    int mostCandidates();

    /** Returns a {@link FileStamp}, or the like of one, for a file. */
    long stamp(String path);

    /** Returns a text that changes when files may have moved or gone. */
    String version();

    CodeHistory.Inventory inventory(Git git) throws IOException;

    /** Returns the tracked files, in a folder, whose path ends in one of these names; {@code *} stands for all. */
    List<String> named(List<String> names, Git git) throws IOException;
}
