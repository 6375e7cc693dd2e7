package dev.repomem.git;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One commit as the changes that it makes, so that they can be made again on another parent. */
public final class Patch {
    private final String id;
    private final String parent;
    private final Author author;
    private final String message;
    private final Map<String, Delta> deltas;

    /** What a path held before and after; null where it held nothing. */
    record Delta(@Nullable TreeEntry before, @Nullable TreeEntry after) {}

    /** The date is as a commit holds it: seconds, and the zone's offset. */
    record Author(String name, String email, String date) {}

    private Patch(String id, String parent, Author author, String message, Map<String, Delta> deltas) {
        this.id = id;
        this.parent = parent;
        this.author = author;
        this.message = message;
        this.deltas = deltas;
    }

    /** Reads the commits that these arguments of {@code git log} select, oldest first and without merges. */
    static List<Patch> list(Git git, List<String> selection) throws IOException {
        List<String> log = List.of(
                "log",
                "-z",
                "--reverse",
                "--topo-order",
                "--no-merges",
                "--no-show-signature",
                "--encoding=UTF-8",
                "--date=raw",
                "--format=%H%n%P%n%an%n%ae%n%ad%n%B");
        Map<String, Patch> patches = new LinkedHashMap<>();
        for (String record : Git.records(Git.finish(git.start(Git.NO_INPUT, Git.joined(log, selection))))) {
            String[] lines = record.split("\n", 6);
            Author author = new Author(lines[2], lines[3], lines[4]);
            patches.put(lines[0], new Patch(lines[0], lines[1], author, lines[5], new TreeMap<>()));
        }
        if (patches.isEmpty()) {
            return List.of();
        }
        List<String> diff = List.of(RawChange.COMMAND.split(" ", -1));
        for (RawChange change : RawChange.allIn(Git.finish(git.start(Git.lines(patches.keySet()), diff)))) {
            Patch patch = Objects.requireNonNull(patches.get(change.commitId()));
            patch.deltas.put(change.path(), new Delta(ifPresent(change.before()), ifPresent(change.after())));
        }
        return List.copyOf(patches.values());
    }

    public static Set<String> ids(List<Patch> patches) {
        return patches.stream().map(Patch::id).collect(Collectors.toSet());
    }

    public String id() {
        return id;
    }

    public Set<String> paths() {
        return Collections.unmodifiableSet(deltas.keySet());
    }

    /** Returns the path, if all that it does is to add one file. */
    public Optional<String> onlyAddition() {
        return deltas.size() == 1
                ? deltas.keySet().stream()
                        .filter(path -> Objects.requireNonNull(deltas.get(path)).before() == null)
                        .findFirst()
                : Optional.empty();
    }

    /** Returns one patch that does an earlier one's work and then this one's, under this one's id and author. */
    public Patch absorbing(Patch earlier) {
        Map<String, Delta> both = new TreeMap<>(earlier.deltas);
        deltas.forEach(
                (path, delta) -> both.merge(path, delta, (first, last) -> new Delta(first.before(), last.after())));
        // No commit is this parent, so the patch is never taken for the commit that it came from.
        return new Patch(id, id, author, message, both);
    }

    /** Empty for the first commit of a repository. */
    String parent() {
        return parent;
    }

    Author author() {
        return author;
    }

    String message() {
        return message;
    }

    Map<String, Delta> deltas() {
        return deltas;
    }

    private static @Nullable TreeEntry ifPresent(TreeEntry side) {
        return side.mode() == 0 ? null : side;
    }
}
