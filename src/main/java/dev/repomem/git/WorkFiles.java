package dev.repomem.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.repomem.git.CommitResult.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks at the files of a request as the work tree has them at this moment. */
record WorkFiles(Path root) {
    /** Git keeps out of the index whatever some file system would take for {@code .git}. */
    private static final Pattern RESERVED = Pattern.compile("(?is)(^|[/\\\\])(\\.git|git~1)[. ]*([/\\\\:]|$)");

    /** Refuses paths that {@code git add} would refuse. */
    void requireInRepository(Collection<String> paths) throws Deferral {
        Set<String> seen = new HashSet<>();
        for (String path : paths) {
            if (RESERVED.matcher(path).find()) {
                throw new Deferral(Reason.UNUSABLE_PATH, "git does not allow the path " + path);
            }
            for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
                String folder = path.substring(0, end);
                if (seen.add(folder)) {
                    requirePlain(folder);
                }
            }
        }
    }

    /** Tells whether a path holds exactly these bytes or, given null, nothing. */
    boolean holds(String path, byte @Nullable [] content) {
        Path file = root.resolve(path);
        if (content == null) {
            return !Files.exists(file, NOFOLLOW_LINKS);
        }
        try {
            return Files.isRegularFile(file, NOFOLLOW_LINKS)
                    && Files.size(file) == content.length
                    && Arrays.equals(Files.readAllBytes(file), content);
        } catch (IOException changing) {
            return false;
        }
    }

    private void requirePlain(String folder) throws Deferral {
        if (Files.isSymbolicLink(root.resolve(folder))) {
            throw new Deferral(Reason.UNUSABLE_PATH, folder + " is a symbolic link");
        }
        if (Files.exists(root.resolve(folder).resolve(".git"))) {
            throw new Deferral(Reason.UNUSABLE_PATH, folder + " is a submodule, or a repository of its own");
        }
    }
}
