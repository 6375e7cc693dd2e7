package dev.repomem.git;

import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The commit that this branch set out from, and how the work tree differs from it. */
public final class Base implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final String commit;
    private final Set<String> changed;
    private final ObjectReader objects;

    /** Takes the revision that the branch is to be merged into; throws a {@link UserError} if there is none. */
    public Base(Git repository, String revision) throws IOException {
        Git git = repository.offline();
        String target = resolve(git, revision);
        Subprocess.Result fork = git.run("merge-base", target, "HEAD");
        // A shallow clone may lack the fork point. CI has then usually merged the branch into the target.
        commit = fork.succeeded() ? fork.text() : target;
        changed = new CodeHistory(git).changedSince(commit);
        objects = new ObjectReader(git, LIMIT);
    }

    /** Returns every path that was added, changed or removed, committed or not. */
    public Set<String> changedPaths() {
        return changed;
    }

    /** Returns a file as it was then. */
    public Optional<byte[]> file(String path) throws IOException {
        return path.chars().anyMatch(Character::isISOControl)
                ? Optional.empty()
                : objects.find(commit + ":" + path).map(ObjectReader.Found::content);
    }

    @Override
    public void close() {
        objects.close();
    }

    /** A CI checkout has the default branch only as the remote's. */
    private static String resolve(Git git, String revision) throws IOException {
        for (String name : List.of(revision, "origin/" + revision)) {
            Subprocess.Result found =
                    git.run("rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}");
            if (found.succeeded()) {
                return found.text();
            }
        }
        throw new UserError("This clone has no revision '" + OneLine.of(revision, 100) + "'")
                .withHint("Give the branch that this one is to be merged into. In CI, fetch it first.");
    }
}
