package dev.repomem.git;

import java.io.IOException;
import java.nio.file.Files;

/** Finds what a sparse checkout hides: files that are tracked, yet neither in the work tree nor shown as deleted. */
public final class SparseCheckout {
    /** How {@code ls-files -t} marks such a file. */
    static final String SKIPPED = "S ";

    private SparseCheckout() {}

    /** Counts the files in a folder that are left out. */
    public static long leftOut(Git git, String folder) throws IOException {
        WorkTree tree = git.tree();
        if (!Files.exists(tree.gitDir().resolve("info/sparse-checkout"))) {
            return 0;
        }
        return Git.records(Git.finish(git.offline().start("ls-files", "-t", "-z", "--", folder))).stream()
                .filter(line -> line.startsWith(SKIPPED))
                .filter(line -> !Files.exists(tree.root().resolve(line.substring(SKIPPED.length()))))
                .count();
    }
}
