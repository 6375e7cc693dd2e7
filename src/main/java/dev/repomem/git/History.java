package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks git about the past. It changes nothing, takes no lock and fetches nothing. Safe for any number of threads. */
public final class History {
    /** How much earlier than the truth a commit may be dated. */
    public static final Duration WRONG_CLOCKS = Duration.ofDays(1);

    private final Git git;

    /** One commit, with its author's name and time. */
    public record Change(String author, Instant time, String commitId) {}

    public History(Git git) {
        this.git = git.offline();
    }

    /** Returns the commits of this branch that touched a file, newest first. It walks the whole history. */
    public List<Change> of(String path) throws IOException {
        return changes(path, List.of());
    }

    /** As {@link #of(String)}, but walks back only to a day before the file can first have been committed. */
    public List<Change> of(String path, Instant notBefore) throws IOException {
        return changes(path, List.of(maxAge(notBefore.getEpochSecond() - WRONG_CLOCKS.toSeconds())));
    }

    /**
     * Returns a file as a checkout of HEAD would write it.
     *
     * @throws IOException also if HEAD has the file, but a filter fails or a partial clone lacks its content
     */
    public Optional<byte[]> committed(String path) throws IOException {
        return fileAt("HEAD", path);
    }

    /** Returns a file as the commit has it that a merge, rebase or cherry-pick is bringing in, if one is. */
    public Optional<byte[]> incoming(String path) throws IOException {
        Optional<String> commit = git.tree().operation().map(operation -> switch (operation) {
            case MERGE -> "MERGE_HEAD";
            case REBASE -> "REBASE_HEAD";
            case CHERRY_PICK -> "CHERRY_PICK_HEAD";
            case REVERT -> "REVERT_HEAD^";
            case AM, BISECT -> "HEAD";
        });
        return commit.isEmpty() ? Optional.empty() : fileAt(commit.get(), path);
    }

    private Optional<byte[]> fileAt(String commit, String path) throws IOException {
        String name = commit + ":" + path;
        Subprocess.Result file = git.run("cat-file", "--filters", name);
        if (!file.succeeded()
                && git.run("rev-parse", "--verify", "--quiet", name).exitCode() == 1) {
            return Optional.empty();
        }
        return Optional.of(Git.checked(file).bytes());
    }

    /**
     * Returns the files outside {@code .memory/} that this branch has changed since it left the default branch, and
     * those that are changed or new but not committed. Whichever half takes git over a second is left out.
     */
    public Set<String> filesChangedOnBranch() throws IOException {
        return new BranchChanges(git.withPathspecMagic()).list();
    }

    /** Returns the tracked files of a folder whose size or time is not as git last saw it. */
    public List<String> filesTouchedIn(String folder) throws IOException {
        // Git's twenty threads for this would starve the caller, which works meanwhile.
        return Git.records(
                Git.checked(git.run("-c", "core.preloadIndex=false", "diff-files", "--name-only", "-z", "--", folder)));
    }

    /** Returns the files in a folder that any branch has changed since a moment, each with its latest commit's time. */
    public Map<String, Instant> lastCommitTimes(String folder, Instant since) throws IOException {
        Subprocess.Result log = Git.finish(git.start(
                "log",
                "--branches",
                "--remotes",
                "--full-history",
                maxAge(since.getEpochSecond()),
                "--format=/%ct",
                "--name-only",
                "--root",
                "--no-renames",
                "--no-follow",
                "--no-show-signature",
                "-z",
                "--",
                folder));
        Map<String, Instant> times = new HashMap<>();
        Instant time = Instant.EPOCH;
        for (String record : Git.records(log)) {
            if (record.startsWith("/")) {
                time = timeOf(record.substring(1));
            } else {
                times.merge(record.stripLeading(), time, (one, other) -> one.isAfter(other) ? one : other);
            }
        }
        return times;
    }

    /** Returns a file as each commit left it that changed it on any branch since a moment; empty where one removed it. */
    public List<Optional<byte[]>> versionsOnBranches(String path, Instant since) throws IOException {
        Subprocess.Result commits = Git.finish(git.start(
                "rev-list", "--branches", "--remotes", "--full-history", maxAge(since.getEpochSecond()), "--", path));
        List<Optional<byte[]>> versions = new ArrayList<>();
        for (String commit : commits.text().lines().toList()) {
            versions.add(fileAt(commit, path));
        }
        return versions;
    }

    /** Returns those of the commits, given by their whole ids, that a remote-tracking branch contains. */
    public Set<String> onRemoteBranches(Collection<String> commitIds) throws IOException {
        Set<String> commits = existingCommits(commitIds);
        if (!commits.isEmpty()) {
            Git.finish(git.start(Git.lines(commits), List.of("rev-list", "--stdin", "--not", "--remotes")))
                    .text()
                    .lines()
                    .forEach(commits::remove);
        }
        return commits;
    }

    private Set<String> existingCommits(Collection<String> ids) throws IOException {
        List<String> whole = ids.stream().filter(ObjectFormat::isId).toList();
        Set<String> commits = new HashSet<>();
        if (!whole.isEmpty()) {
            // Unlike cat-file, rev-list can be told to pass over what a partial clone lacks.
            List<String> command =
                    List.of("rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin");
            Git.finish(git.start(Git.lines(whole), command)).text().lines().forEach(commits::add);
            commits.retainAll(new HashSet<>(whole));
        }
        return commits;
    }

    private List<Change> changes(String path, List<String> limits) throws IOException {
        // Unlike log, rev-list is not changed by the user's settings.
        List<String> command = new ArrayList<>(List.of("rev-list", "--encoding=UTF-8", "--format=%H %at %aN"));
        command.addAll(limits);
        command.addAll(List.of("--ignore-missing", "HEAD", "--", path));
        List<Change> changes = new ArrayList<>();
        for (String line : Git.finish(git.start(Git.NO_INPUT, command)).text().split("\n", -1)) {
            String[] fields = line.split(" ", 3);
            if (fields.length == 3) {
                changes.add(new Change(fields[2], timeOf(fields[1]), fields[0]));
            }
        }
        return changes;
    }

    private static String maxAge(long second) {
        return "--max-age=" + Math.max(0, second);
    }

    /** Git accepts commits whose dates are missing or absurd. */
    static Instant timeOf(String seconds) {
        return seconds.matches("\\d{1,12}") ? Instant.ofEpochSecond(Long.parseLong(seconds)) : Instant.EPOCH;
    }
}
