package dev.repomem.git;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of one path that two sides may have changed. No version is ever dropped for another. */
record FileMerge(Git git, TreeMerge.Resolver resolver, TreeMerge.Outcome outcome) {
    private static final int SHORT_ID = 7;

    /** Returns what to change on the left side to take in the right one's change; an empty value deletes its path. */
    Map<String, Optional<TreeEntry>> changes(
            String path, @Nullable TreeEntry old, @Nullable TreeEntry left, @Nullable TreeEntry right)
            throws IOException {
        if (Objects.equals(left, right) || Objects.equals(old, right)) {
            return Map.of();
        }
        if (Objects.equals(left, old)) {
            return Map.of(path, Optional.ofNullable(right));
        }
        if (left == null || right == null) {
            outcome.revived().add(path);
            return right == null ? Map.of() : Map.of(path, Optional.of(right));
        }
        Optional<byte[]> merged = left.isPlainFile() && right.isPlainFile()
                ? resolver.merge(
                        path, old != null && old.isPlainFile() ? read(old) : new byte[0], read(left), read(right))
                : Optional.empty();
        if (merged.isPresent()) {
            return Map.of(path, Optional.of(new TreeEntry(left.mode(), store(merged.get()))));
        }
        String copy = path.replaceFirst("(\\.[^./]+)?$", "-" + right.id().substring(0, SHORT_ID) + "$1");
        outcome.copies().put(path, copy);
        return Map.of(copy, Optional.of(right));
    }

    private byte[] read(TreeEntry file) throws IOException {
        return Git.checked(git.run("cat-file", "blob", file.id())).bytes();
    }

    private String store(byte[] content) throws IOException {
        return Git.finish(git.start(content, List.of("hash-object", "-w", "--no-filters", "--stdin")))
                .text();
    }
}
