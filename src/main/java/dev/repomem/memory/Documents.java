package dev.repomem.memory;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files from which the archive may take documents. */
interface Documents {
    /** Says why a path, which may have come from anywhere, is no plain place in the project. */
    Optional<String> obstacle(String path);

    /** Returns the paths that git ignores. None may have an {@link #obstacle}. */
    Set<String> ignored(Collection<String> paths) throws IOException;

    /** Lists what is below a folder, in order. A folder that has an obstacle is listed, and not entered. */
    List<String> below(String folder) throws IOException;

    boolean isFolder(String path);

    /** Reads a file without an obstacle, or throws a {@link UserError} whose problem is a clause about "it". */
    TextForm.Decoded read(String path);
}
