package dev.repomem.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Merges a commit into the current branch of a repository of our own. The result is made apart from the work tree and
 * then checked out, so the repository is never left in a merge. Files are matched by path alone: git would take a deleted
 * entry and a similar new one for a renamed file.
 */
public final class TreeMerge {
    private static final String NO_HOOKS = "core.hooksPath=/dev/null";

    private final Git git;

    /** Merges a file that both sides changed. The base is empty if both added it. */
    public interface Resolver {
        /** Returns the result, or nothing to have both versions kept. */
        Optional<byte[]> merge(String path, byte[] base, byte[] ours, byte[] theirs) throws IOException;
    }

    /**
     * What could not simply be combined.
     *
     * @param revived files that one side deleted and the other changed, which are kept
     * @param copies for each file that could not be merged, the path that their version was given
     */
    public record Outcome(List<String> revived, Map<String, String> copies) {
        Outcome() {
            this(new ArrayList<>(), new TreeMap<>());
        }
    }

    public TreeMerge(Git git) {
        this.git = git.offline();
    }

    /** Returns the current commit; a new repository has none. */
    public Optional<String> head() throws IOException {
        return git.find("rev-parse", "--verify", "--quiet", "HEAD");
    }

    /** Returns the latest commit that the current branch shares with another, if they are related. */
    public Optional<String> baseWith(String commitId) throws IOException {
        return head().isEmpty() ? Optional.empty() : git.find("merge-base", "HEAD", commitId);
    }

    /** Returns the paths that differ between two commits, of which a missing one is empty. */
    public Set<String> changed(Optional<String> from, Optional<String> to) throws IOException {
        return differing(filesOf(from), filesOf(to));
    }

    /** Returns the files in a folder that differ from the current commit, or are not in it. */
    public List<String> uncommitted(String folder) throws IOException {
        return Git.records(Git.checked(
                        git.run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", folder)))
                .stream()
                .map(record -> record.substring("XY ".length()))
                .toList();
    }

    /**
     * Makes the branch hold their commit too. After an exception the branch and the work tree are as they were.
     *
     * @param scratch an empty folder
     */
    public Outcome merge(String theirs, String message, Resolver resolver, Path scratch) throws IOException {
        Optional<String> ours = head();
        Optional<String> base = baseWith(theirs);
        Outcome outcome = new Outcome();
        if (base.equals(Optional.of(theirs))) {
            return outcome;
        }
        if (ours.isEmpty() || ours.equals(base)) {
            checkOut(theirs);
            return outcome;
        }
        Map<String, TreeEntry> files =
                combined(filesOf(base), filesOf(ours), filesOf(Optional.of(theirs)), resolver, outcome);
        String tree = write(files, scratch.resolve("index"));
        boolean signs =
                git.run("config", "--type=bool", "commit.gpgsign").text().equals("true");
        checkOut(Git.checked(git.run(
                        "commit-tree",
                        signs ? "--gpg-sign" : "--no-gpg-sign",
                        "-p",
                        ours.get(),
                        "-p",
                        theirs,
                        "-m",
                        message,
                        tree))
                .text());
        return outcome;
    }

    private Map<String, TreeEntry> combined(
            Map<String, TreeEntry> base,
            Map<String, TreeEntry> ours,
            Map<String, TreeEntry> theirs,
            Resolver resolver,
            Outcome outcome)
            throws IOException {
        Map<String, TreeEntry> files = new TreeMap<>(ours);
        FileMerge merge = new FileMerge(git, resolver, outcome);
        for (String path : differing(base, theirs)) {
            merge.changes(path, base.get(path), ours.get(path), theirs.get(path))
                    .forEach((changed, file) -> files.compute(changed, (name, before) -> file.orElse(null)));
        }
        return files;
    }

    private String write(Map<String, TreeEntry> files, Path index) throws IOException {
        StringBuilder input = new StringBuilder();
        for (Map.Entry<String, TreeEntry> file : files.entrySet()) {
            String path = file.getKey();
            // Git would silently drop one of the two.
            for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
                if (files.containsKey(path.substring(0, slash))) {
                    throw new UserError(path.substring(0, slash) + " is a file on one side and a folder on the other")
                            .withHint("Rename one of them in " + git.tree().root() + ", commit that, and sync again.");
                }
            }
            input.append(file.getValue().octalMode() + " " + file.getValue().id() + "\t" + path + "\0");
        }
        Git apart = git.with("GIT_INDEX_FILE", index.toString());
        Git.finish(apart.start(
                input.toString().getBytes(UTF_8),
                List.of("-c", NO_HOOKS, "update-index", "--no-split-index", "-z", "--index-info")));
        return Git.checked(apart.run("-c", NO_HOOKS, "write-tree")).text();
    }

    private void checkOut(String commitId) throws IOException {
        Subprocess.Result result = git.run(
                "-c",
                NO_HOOKS,
                "merge",
                "--quiet",
                "--ff-only",
                "--no-squash",
                "--no-autostash",
                "--no-overwrite-ignore",
                commitId);
        if (!result.succeeded()) {
            throw new UserError("The remote's changes cannot be checked out. " + OneLine.of(result.errors(), 400))
                    .withHint("Nothing was changed. Commit any hand edits in "
                            + git.tree().root() + ", then sync again.");
        }
    }

    private Map<String, TreeEntry> filesOf(Optional<String> commitId) throws IOException {
        return commitId.isEmpty()
                ? Map.of()
                : TreeEntry.allIn(Git.checked(git.run("ls-tree", "-r", "-z", commitId.get())));
    }

    private static Set<String> differing(Map<String, TreeEntry> one, Map<String, TreeEntry> other) {
        Set<String> paths = new TreeSet<>(one.keySet());
        paths.addAll(other.keySet());
        paths.removeIf(path -> Objects.equals(one.get(path), other.get(path)));
        return paths;
    }
}
