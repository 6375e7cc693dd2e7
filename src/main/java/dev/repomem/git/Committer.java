package dev.repomem.git;

import dev.repomem.git.CommitResult.Deferred;
import dev.repomem.git.CommitResult.Reason;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Commits given files to the current branch, and nothing else of the user's. It never writes to the work tree.
 *
 * <p>Keep one for each work tree, since later commits need fewer processes than the first. Threads take turns; processes
 * should too, under a lock of the caller's, as a commit that loses a race is tried again only a few times.
 */
public final class Committer implements AutoCloseable {
    private static final List<Integer> PAUSES_IN_MILLIS = List.of(10, 30, 60, 100, 200);

    private final Git git;
    private final Clock clock;
    private @Nullable GitSetup setup;

    /** The clock dates the commits. */
    public Committer(Git git, Clock clock) {
        this.git = git.offline();
        this.clock = clock;
    }

    /** Commits all of the request or none. Whatever is wrong with the repository or with git is a {@link Deferred}. */
    public synchronized CommitResult commit(CommitRequest request) {
        PendingCommit commit = new PendingCommit(git, clock, request, this::setupFor);
        CommitResult result = attempt(commit);
        for (int pause : PAUSES_IN_MILLIS) {
            if (!(result instanceof Deferred deferred && deferred.reason() == Reason.LOCKED && waited(pause))) {
                break;
            }
            result = attempt(commit);
        }
        return result;
    }

    /** Waits for a commit that is under way. No process or file is held between commits. */
    @Override
    public synchronized void close() {
        setup = null;
    }

    static boolean waited(int millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static CommitResult attempt(PendingCommit commit) {
        try {
            return commit.attempt();
        } catch (Deferral deferral) {
            return deferral.result();
        } catch (IOException | InvalidPathException e) {
            return new Deferral(Reason.GIT_FAILED, String.valueOf(e.getMessage())).result();
        }
    }

    private GitSetup setupFor(List<String> listing) throws IOException, Deferral {
        Instant now = clock.instant();
        if (setup == null || !setup.isCurrent(listing, now)) {
            setup = new GitSetup(git, listing, now);
        }
        return setup;
    }
}
