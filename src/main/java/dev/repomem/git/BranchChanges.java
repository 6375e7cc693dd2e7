package dev.repomem.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.repomem.system.Subprocess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Lists the files being worked on. The session hook waits for this, so it is two processes side by side. */
final class BranchChanges {
    private static final Duration LIMIT = Duration.ofSeconds(1);
    private static final String REMOTE_DEFAULT = "refs/remotes/origin/HEAD";
    private static final List<String> USUAL_DEFAULTS = List.of(
            "refs/remotes/origin/main",
            "refs/remotes/origin/master",
            "refs/heads/main",
            "refs/heads/master",
            "refs/heads/trunk");

    private final Git git;
    private final long deadline = System.nanoTime() + LIMIT.toNanos();

    BranchChanges(Git git) {
        this.git = git;
    }

    Set<String> list() throws IOException {
        Subprocess status = git.start(
                "status",
                "--porcelain",
                "-z",
                "--no-renames",
                "--untracked-files=all",
                "--ignore-submodules=dirty",
                "--",
                Git.OUTSIDE_MEMORY);
        Set<String> files = new TreeSet<>();
        Optional<String> base = defaultBranch();
        if (base.isPresent()) {
            String range = base.get() + "...HEAD";
            files.addAll(Git.records(
                    await(git.start("diff", "--name-only", "-z", "--no-renames", range, "--", Git.OUTSIDE_MEMORY))));
        }
        for (String line : Git.records(await(status))) {
            files.add(line.substring("XY ".length()));
        }
        return files;
    }

    /** A command that fails, as the diff does for want of a common commit, has printed nothing; so has a late one. */
    private Subprocess.Result await(Subprocess command) throws IOException {
        try {
            return command.await(Duration.ofNanos(deadline - System.nanoTime()));
        } catch (InterruptedIOException late) {
            return new Subprocess.Result(1, new byte[0], "");
        }
    }

    Optional<String> defaultBranch() throws IOException {
        List<String> candidates = new ArrayList<>(USUAL_DEFAULTS);
        Path common = git.tree().commonDir();
        Set<String> listed;
        if (git.tree().usesReftable()) {
            candidates.add(0, REMOTE_DEFAULT);
            Subprocess refs =
                    git.start(Git.NO_INPUT, Git.joined(List.of("for-each-ref", "--format=%(refname)"), candidates));
            listed = new HashSet<>(await(refs).text().lines().toList());
        } else {
            String link = WorkTree.textOf(common.resolve(REMOTE_DEFAULT));
            if (link.startsWith("ref: refs/")) {
                candidates.add(0, link.substring("ref: ".length()));
            }
            listed = Files.isRegularFile(common.resolve(candidates.get(0))) ? Set.of() : packed(candidates);
        }
        for (String ref : candidates) {
            if (listed.contains(ref) || Files.isRegularFile(common.resolve(ref))) {
                return Optional.of(ref);
            }
        }
        return Optional.empty();
    }

    private Set<String> packed(List<String> refs) throws IOException {
        Set<String> found = new HashSet<>();
        Path file = git.tree().commonDir().resolve("packed-refs");
        if (Files.exists(file)) {
            try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    String ref = line.substring(line.indexOf(' ') + 1);
                    if (refs.contains(ref)) {
                        found.add(ref);
                    }
                }
            }
        }
        return found;
    }
}
