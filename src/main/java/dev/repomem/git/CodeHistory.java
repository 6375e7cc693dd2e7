package dev.repomem.git;

import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What git knows of the files outside {@code .memory/}: which there are, and where those went that are gone. */
public final class CodeHistory {
    private static final int COMMITS_SEARCHED = 1_000;
    private static final Duration LIMIT = Duration.ofSeconds(2);

    private final Git git;

    /**
     * The files that are not ignored.
     *
     * @param hidden those of them that a sparse checkout leaves out
     */
    public record Inventory(List<String> files, Set<String> hidden) {}

    /**
     * How a path went.
     *
     * @param to its new path, or the empty string if git saw a deletion
     * @param arrivals the files that the same change added, one of which it may be after all
     */
    public record Departure(String to, List<String> arrivals) {}

    public CodeHistory(Git git) {
        this.git = git.offline().withPathspecMagic();
    }

    public Inventory inventory() throws IOException {
        List<String> files = new ArrayList<>();
        Set<String> hidden = new HashSet<>();
        for (String line :
                records("ls-files", "-t", "-z", "-c", "-o", "--exclude-standard", "--", Git.OUTSIDE_MEMORY)) {
            files.add(line.substring(SparseCheckout.SKIPPED.length()));
            if (line.startsWith(SparseCheckout.SKIPPED)) {
                hidden.add(line.substring(SparseCheckout.SKIPPED.length()));
            }
        }
        return new Inventory(files, hidden);
    }

    /** Returns the tracked files whose path ends in one of these names, which must hold no wildcard. */
    public List<String> trackedNamed(List<String> names) throws IOException {
        List<String> command = new ArrayList<>(List.of("ls-files", "-z", "--", Git.OUTSIDE_MEMORY));
        names.forEach(name -> command.add("*/" + name));
        return records(command.toArray(String[]::new));
    }

    /**
     * Returns the paths that the work tree or one of the last commits took away.
     * Commits that git cannot compare in time are left out.
     */
    public Map<String, Departure> departures() throws IOException {
        Map<String, Departure> departures = new HashMap<>();
        List<String> options = List.of("-M", "--diff-filter=ADR", "--name-status", "-z");
        try {
            read(
                    Git.joined(Git.joined(List.of("diff-index"), options), List.of("HEAD", "--")),
                    Git.NO_INPUT,
                    departures);
            byte[] commits = git.start(
                            "rev-list", "--no-merges", "-n" + COMMITS_SEARCHED, "HEAD", "--", Git.OUTSIDE_MEMORY)
                    .await(LIMIT)
                    .bytes();
            read(Git.joined(List.of("diff-tree", "--stdin", "-r"), options), commits, departures);
        } catch (InterruptedIOException late) {
            // The files themselves may still show where the code went.
        }
        return departures;
    }

    /** Returns the last committed text of a file that has gone. */
    public Optional<byte[]> lastText(String path) throws IOException {
        String commit = git.start("rev-list", "-1", "HEAD", "--", ":(literal)" + path)
                .await(LIMIT)
                .text();
        for (String name : commit.isEmpty() ? List.<String>of() : List.of(commit, commit + "^")) {
            Subprocess.Result blob = git.run("cat-file", "blob", name + ":" + path);
            if (blob.succeeded()) {
                return Optional.of(blob.bytes());
            }
        }
        return Optional.empty();
    }

    /** Describes the last commit that touched a path, or nothing if none did. */
    public String lastChange(String path) throws IOException {
        Subprocess.Result log =
                git.run("log", "-1", "--no-show-signature", "--format=%h by %aN on %as: %s", "--", ":(literal)" + path);
        return log.succeeded() ? log.text() : "";
    }

    /** Returns every path, {@code .memory/} too, that differs between a commit and the work tree. */
    public Set<String> changedSince(String commitId) throws IOException {
        Set<String> paths = new HashSet<>(records("diff", "--name-only", "-z", "--no-renames", commitId, "--"));
        paths.addAll(records("ls-files", "-z", "-o", "--exclude-standard"));
        return paths;
    }

    private void read(List<String> command, byte[] input, Map<String, Departure> departures) throws IOException {
        Iterator<String> words =
                Git.records(git.start(input, command).await(LIMIT)).iterator();
        List<String> added = new ArrayList<>();
        while (words.hasNext()) {
            switch (words.next().charAt(0)) {
                case 'A' -> added.add(words.next());
                case 'D' -> departures.putIfAbsent(words.next(), new Departure("", added));
                case 'R' -> departures.putIfAbsent(words.next(), new Departure(words.next(), List.of()));
                // The id of the next commit.
                default -> added = new ArrayList<>();
            }
        }
    }

    private List<String> records(String... arguments) throws IOException {
        return Git.records(Git.checked(git.run(arguments)));
    }
}
