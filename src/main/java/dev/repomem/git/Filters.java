package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks git which paths it does not store as the work tree has them. */
public final class Filters {
    private static final Set<String> HARMLESS = Set.of("unspecified", "unset", "lfs");

    private Filters() {}

    /** Returns the paths that pass through a filter other than LFS, as those do that are encrypted. */
    public static Set<String> filtered(Git git, List<String> paths) throws IOException {
        if (paths.isEmpty()) {
            return Set.of();
        }
        byte[] input = (String.join("\0", paths) + "\0").getBytes(UTF_8);
        List<String> fields =
                Git.records(Git.finish(git.start(input, List.of("check-attr", "--stdin", "-z", "filter"))));
        Set<String> filtered = new HashSet<>();
        // For each path: itself, the attribute and its value.
        for (int i = 0; i + 2 < fields.size(); i += 3) {
            if (!HARMLESS.contains(fields.get(i + 2))) {
                filtered.add(fields.get(i));
            }
        }
        return filtered;
    }
}
