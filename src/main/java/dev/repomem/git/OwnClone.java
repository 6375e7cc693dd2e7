package dev.repomem.git;

import dev.repomem.system.DurableFiles;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * The branch of a clone that only a server uses. Its commits up to the <em>base</em> stand for the remote, and those
 * after it are the server's own. Knowing which is which lets it follow a remote that was rewritten without pushing back
 * what was removed. The caller keeps other writers away while anything here changes the clone.
 */
public final class OwnClone {
    private static final Duration TO_CHECK_OUT = Duration.ofMinutes(30);

    /** A git that outlived its killed server may still be at work for this long. */
    private static final Duration LOCK_HELD_FOR = Duration.ofSeconds(3);

    private final Git git;
    private final Path file;
    private volatile Position position;

    /** Ids are empty where there is no commit. A target is where the branch is on its way to. */
    private record Position(String branch, String base, String target) {}

    /** Opens a clone; a fresh one has no commit of its own. */
    public OwnClone(Git git) throws IOException {
        this.git = git.offline().with("GIT_LFS_SKIP_SMUDGE", "1");
        this.file = positionFile(git.tree().root());
        if (Files.exists(file)) {
            List<String> lines = Files.readAllLines(file);
            if (lines.size() != 3) {
                throw new IOException(file + " is damaged");
            }
            position = new Position(lines.get(0), lines.get(1), lines.get(2));
        } else {
            position = new Position(Objects.requireNonNullElse(Head.branch(git), "main"), head().orElse(""), "");
        }
    }

    /** Tells whether a folder holds a clone that has been moved to its branch at least once. */
    public static boolean isCheckedOut(Path root) {
        return Files.exists(positionFile(root));
    }

    public String branch() {
        return position.branch();
    }

    /** Tells whether the branch matches one of these patterns, in which {@code *} is any text. */
    public boolean isOnAny(List<String> patterns) {
        return patterns.stream().anyMatch(pattern -> Wildcard.matches(pattern, branch()));
    }

    public Optional<String> base() {
        return Optional.of(position.base()).filter(id -> !id.isEmpty());
    }

    public Optional<String> head() throws IOException {
        return git.find("rev-parse", "--verify", "--quiet", "HEAD");
    }

    /** Returns the commits after the base that none of these tips holds: a push can succeed without saying so. */
    public List<Patch> own(Collection<String> tips) throws IOException {
        return between(head(), tips);
    }

    /** Returns the commits after the base, as they will be once a move that has failed is finished. */
    public List<Patch> pending() throws IOException {
        return between(isMoving() ? Optional.of(position.target()) : head(), List.of());
    }

    private List<Patch> between(Optional<String> head, Collection<String> tips) throws IOException {
        if (head.isEmpty() || head.equals(base())) {
            return List.of();
        }
        List<String> selection = new ArrayList<>(List.of(head.get()));
        Stream.concat(base().stream(), tips.stream()).forEach(id -> selection.add("^" + id));
        selection.add("--");
        return Patch.list(git, selection);
    }

    /** Returns the paths in a folder that a commit has and the base has not. */
    public List<String> addedIn(String commitId, String folder) throws IOException {
        Optional<String> base = base();
        return Git.records(Git.checked(
                base.isPresent()
                        ? git.run(
                                "diff-tree",
                                "-r",
                                "-z",
                                "--name-only",
                                "--diff-filter=A",
                                base.get(),
                                commitId,
                                "--",
                                folder)
                        : git.run("ls-tree", "-r", "-z", "--name-only", commitId, "--", folder)));
    }

    /** Reads a blob by its id, or by {@code commit:path}. */
    public byte[] read(String name) throws IOException {
        return Git.checked(git.run("cat-file", "blob", name)).bytes();
    }

    /** Returns the ids of the commits that leave a file whose path and content pass a test. */
    public Set<String> leaving(List<Patch> patches, BiPredicate<String, byte[]> test) throws IOException {
        Set<String> found = new HashSet<>();
        try (ObjectReader reader = new ObjectReader(git, Revisions.LIMIT)) {
            for (Patch patch : patches) {
                for (Map.Entry<String, Patch.Delta> change : patch.deltas().entrySet()) {
                    TreeEntry file = change.getValue().after();
                    if (file != null && test.test(change.getKey(), reader.read(file.id()))) {
                        found.add(patch.id());
                    }
                }
            }
        }
        return found;
    }

    /** Records that the remote has the branch up to this commit. */
    public void markPushed(String commitId) throws IOException {
        save(new Position(branch(), commitId, ""));
    }

    /** Puts the branch and the files at a commit. Once begun, a move that fails is ended by {@link #finishMove}. */
    public void move(String branch, Optional<String> base, Optional<String> target) throws IOException {
        if (target.isEmpty() && head().isPresent()) {
            // The remote is empty, and the own commits have cancelled each other out.
            Git.checked(git.run("read-tree", "--reset", "-u", emptyTree()));
            Git.checked(git.run("update-ref", "-d", "HEAD"));
        }
        if (target.isEmpty()) {
            Git.checked(git.run("symbolic-ref", "HEAD", Git.BRANCHES + branch));
        }
        save(new Position(branch, base.orElse(""), target.orElse("")));
        finishMove();
    }

    /** While this holds nothing may be committed, since the end of the move would drop it. */
    public boolean isMoving() {
        return !position.target().isEmpty();
    }

    public void finishMove() throws IOException {
        if (isMoving()) {
            Git.checked(git.start("checkout", "--quiet", "--force", "-B", branch(), position.target(), "--")
                    .await(TO_CHECK_OUT));
            save(new Position(branch(), position.base(), ""));
        }
    }

    /** Packs loose objects if there are many. Git does so after a fetch, but a branch's only writer never fetches. */
    public void tidy() throws IOException {
        Git.checked(git.start("gc", "--auto", "--quiet").await(TO_CHECK_OUT));
    }

    /** Removes the lock files of a git that was killed. */
    public void removeStaleLocks() throws IOException {
        Path gitDir = git.tree().gitDir();
        List<Path> locks = new ArrayList<>();
        findLocks(gitDir.toFile(), locks);
        long deadline = System.nanoTime() + LOCK_HELD_FOR.toNanos();
        for (Path lock : locks) {
            while (isRecent(lock) && System.nanoTime() - deadline < 0) {
                if (!Committer.waited(50)) {
                    throw new InterruptedIOException("Interrupted while waiting for " + lock);
                }
            }
            Files.deleteIfExists(lock);
        }
    }

    private static boolean isRecent(Path lock) {
        return System.currentTimeMillis() - lock.toFile().lastModified() < LOCK_HELD_FOR.toMillis();
    }

    private void findLocks(File folder, List<Path> locks) {
        for (File child : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
            String path = git.tree().gitDir().relativize(child.toPath()).toString();
            if (path.endsWith(".lock")) {
                locks.add(child.toPath());
            } else if (!path.matches("repomem|logs|objects/..") && child.isDirectory()) {
                findLocks(child, locks);
            }
        }
    }

    private String emptyTree() throws IOException {
        return Git.checked(git.run("mktree")).text();
    }

    private void save(Position next) throws IOException {
        String text = next.branch() + "\n" + next.base() + "\n" + next.target() + "\n";
        DurableFiles.write(file, text.getBytes(StandardCharsets.UTF_8));
        position = next;
    }

    private static Path positionFile(Path root) {
        return root.resolve(".git/repomem-position");
    }
}
