package dev.repomem.git;

import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Duration;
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
        Revisions revisions = new Revisions(git, ".");
        String target = revisions.commit(revision).orElseThrow(() -> unknown(revision));
        // A shallow clone may lack the fork point. CI has then usually merged the branch into the target.
        commit = revisions.mergeBase(target, "HEAD").orElse(target);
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

    private static UserError unknown(String revision) {
        return new UserError("This clone has no revision '" + OneLine.of(revision, 100) + "'")
                .withHint("Give the branch that this one is to be merged into. In CI, fetch it first.");
    }
}
