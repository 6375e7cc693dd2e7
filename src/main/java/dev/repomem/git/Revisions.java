package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists what commits hold in one folder, and what they did to it. Only ordinary files count, never links. It changes
 * nothing, fetches nothing, and uses only commands that the user's settings do not alter.
 */
public final class Revisions {
    static final Duration LIMIT = Duration.ofMinutes(10);

    private final Git git;
    private final String folder;

    /** One version of a file, for a {@link BlobReader}. */
    public record Blob(String path, String id) {}

    /** The files that differ between two trees, as each has them. */
    public record Delta(List<Blob> before, List<Blob> after) {}

    /**
     * A commit that touched the folder.
     *
     * @param delta against the first parent; for a merge, only the files that differ from every parent
     */
    public record Commit(String id, String author, String email, Instant time, Shape shape, Delta delta) {}

    public enum Shape {
        PLAIN,
        MERGE,
        /** The oldest of a shallow clone, which seems to add all that it holds. */
        CUT
    }

    public Revisions(Git git, String folder) {
        this.git = git.offline();
        this.folder = folder;
    }

    /** Returns the commit that a user's words name. A checkout for CI has a branch only as the remote's, which serves. */
    public Optional<String> commit(String revision) throws IOException {
        Optional<String> named = exactly(revision);
        return named.isPresent() || revision.startsWith("HEAD") ? named : exactly("origin/" + revision);
    }

    private Optional<String> exactly(String revision) throws IOException {
        if (revision.startsWith("-") || revision.indexOf('\0') >= 0) {
            return Optional.empty();
        }
        // A suffix would become part of the text in a name such as ":/text", so the object is found first.
        Optional<String> object = idFrom(git.run("rev-parse", "--verify", "--quiet", revision));
        return object.isEmpty()
                ? object
                : idFrom(git.run("rev-parse", "--verify", "--quiet", object.get() + "^{commit}"));
    }

    public Optional<String> mergeBase(String commit, String other) throws IOException {
        return idFrom(git.run("merge-base", commit, other));
    }

    /** Returns the ref that branches are usually merged into. */
    public Optional<String> defaultBranch() throws IOException {
        return new BranchChanges(git).defaultBranch();
    }

    public List<Blob> filesAt(String commit) throws IOException {
        List<Blob> files = new ArrayList<>();
        TreeEntry.allIn(run(List.of(), "ls-tree -r -z " + commit)).forEach((path, file) -> {
            if (file.isPlainFile()) {
                files.add(new Blob(path, file.id()));
            }
        });
        return files;
    }

    /** Returns the tracked paths at which the work tree may differ from a commit. */
    public List<String> touchedSince(String commit) throws IOException {
        return Git.records(run(List.of(), "diff-index --name-only -z --no-renames " + commit));
    }

    public Delta between(String from, String to) throws IOException {
        return deltas(List.of(to + " " + from)).getOrDefault(to, new Delta(List.of(), List.of()));
    }

    /** Returns the commits of this branch, newest first, also those whose changes a merge left out. */
    public List<Commit> onBranch(int skip, int limit) throws IOException {
        return commits(List.of(), "--skip=" + skip + " --max-count=" + limit + " HEAD");
    }

    public List<Commit> onAllBranches() throws IOException {
        return commits(tips(), "--stdin");
    }

    /** Returns the commits that HEAD or a local branch once led to, and that no branch leads to now, newest first. */
    public List<Commit> onlyInReflog() throws IOException {
        Subprocess.Result reflog =
                git.run("rev-list", "--walk-reflogs", "--ignore-missing", "--branches", "HEAD", "--");
        // It fails where there is no commit yet.
        Set<String> revisions = new LinkedHashSet<>(
                reflog.text().lines().filter(ObjectFormat::isId).toList());
        if (revisions.isEmpty()) {
            return List.of();
        }
        tips().forEach(tip -> revisions.add("^" + tip));
        return commits(revisions, "--stdin");
    }

    /** Returns the paths that the tip of some branch, or the HEAD of some work tree, has. */
    public Set<String> pathsOnBranches() throws IOException {
        List<String> tips = tips();
        Set<String> paths = new HashSet<>();
        if (!tips.isEmpty()) {
            filesAt(tips.get(0)).forEach(blob -> paths.add(blob.path()));
            for (Delta delta : deltas(
                            tips.stream().map(tip -> tip + " " + tips.get(0)).toList())
                    .values()) {
                delta.after().forEach(blob -> paths.add(blob.path()));
            }
        }
        return paths;
    }

    private List<String> tips() throws IOException {
        Stream<String> branches = Git.checked(git.run("rev-parse", "--branches", "--remotes"))
                .text()
                .lines();
        Stream<String> heads = Git.checked(git.run("worktree", "list", "--porcelain"))
                .text()
                .lines()
                .filter(line -> line.matches("HEAD .*[^0].*"))
                .map(line -> line.substring("HEAD ".length()));
        return Stream.concat(heads, branches)
                .filter(ObjectFormat::isId)
                .distinct()
                .toList();
    }

    private List<Commit> commits(Collection<String> input, String selection) throws IOException {
        String list = "rev-list --ignore-missing --full-history --date-order --no-commit-header --encoding=UTF-8"
                + " --format=%H%x00%at%x00%aN%x00%aE%x00%P ";
        List<String[]> rows = Arrays.stream(run(input, list + selection).text().split("\n", -1))
                .map(line -> line.split("\0", -1))
                .filter(row -> row.length == 5)
                .toList();
        Map<String, Delta> deltas = deltas(rows.stream().map(row -> row[0]).toList());
        String shallow = WorkTree.textOf(git.tree().commonDir().resolve("shallow"));
        List<Commit> commits = new ArrayList<>();
        for (String[] row : rows) {
            Shape shape = row[4].contains(" ") ? Shape.MERGE : shallow.contains(row[0]) ? Shape.CUT : Shape.PLAIN;
            Delta delta = deltas.getOrDefault(row[0], new Delta(List.of(), List.of()));
            commits.add(new Commit(row[0], row[2], row[3], History.timeOf(row[1]), shape, delta));
        }
        return commits;
    }

    /** Each line of the input is a commit, and may go on with another that stands in for its parents. */
    private Map<String, Delta> deltas(List<String> input) throws IOException {
        Map<String, Delta> deltas = new HashMap<>();
        if (input.isEmpty()) {
            return deltas;
        }
        for (RawChange change : RawChange.allIn(run(input, RawChange.COMMAND))) {
            Delta delta =
                    deltas.computeIfAbsent(change.commitId(), id -> new Delta(new ArrayList<>(), new ArrayList<>()));
            if (change.before().isPlainFile()) {
                delta.before().add(new Blob(change.path(), change.before().id()));
            }
            if (change.after().isPlainFile()) {
                delta.after().add(new Blob(change.path(), change.after().id()));
            }
        }
        return deltas;
    }

    private Subprocess.Result run(Collection<String> input, String command) throws IOException {
        List<String> arguments = Git.joined(List.of(command.split(" ", -1)), List.of("--", folder));
        return Git.checked(git.start(input.isEmpty() ? Git.NO_INPUT : Git.lines(input), arguments)
                .await(LIMIT));
    }

    private static Optional<String> idFrom(Subprocess.Result result) {
        return Optional.of(result.text()).filter(id -> result.succeeded() && ObjectFormat.isId(id));
    }
}
