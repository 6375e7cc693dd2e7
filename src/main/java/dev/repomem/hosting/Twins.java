package dev.repomem.hosting;

import dev.repomem.git.OwnClone;
import dev.repomem.git.Patch;
import dev.repomem.store.Layout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds own commits that add an entry which has meanwhile reached the remote under another id. That is what a client
 * leaves when it gets no answer from one replica and repeats its write at another.
 */
final class Twins {
    private Twins() {}

    /** Returns the ids of those candidates that the new base makes needless, and that no other own commit builds on. */
    static Set<String> among(List<Patch> candidates, List<Patch> own, OwnClone clone, String newBase)
            throws IOException {
        List<Patch> additions = candidates.stream()
                .filter(patch -> patch.onlyAddition().isPresent())
                .toList();
        List<String> arrived = additions.isEmpty() ? List.of() : clone.addedIn(newBase, Layout.ENTRIES);
        Set<String> twins = new HashSet<>();
        for (Patch patch : additions) {
            String path = patch.onlyAddition().orElseThrow();
            boolean builtOn =
                    own.stream().filter(other -> other.paths().contains(path)).count() > 1;
            for (String other : arrived) {
                if (!builtOn
                        && !other.equals(path)
                        && slug(other).equals(slug(path))
                        && substance(clone.read(newBase + ":" + other))
                                .equals(substance(clone.read(patch.id() + ":" + path)))) {
                    twins.add(patch.id());
                }
            }
        }
        return twins;
    }

    private static String slug(String path) {
        return path.substring(path.lastIndexOf('/') + 1).replaceFirst("[^-]*$", "");
    }

    private static String substance(byte[] file) {
        return new String(file, StandardCharsets.UTF_8).replaceAll("(?md)^(id|created): .*\n", "");
    }
}
