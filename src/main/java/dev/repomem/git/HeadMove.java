package dev.repomem.git;

import dev.repomem.git.CommitResult.Reason;
import java.io.IOException;
import java.util.Objects;

/** A ref transaction on HEAD. Closing it before {@link #complete}, or dying, leaves HEAD where it was and unlocked. */
final class HeadMove implements AutoCloseable {
    private final Git git;
    private final GitSetup setup;
    private final Conversation updateRef;

    HeadMove(Git git, GitSetup setup, String reflogMessage) throws IOException {
        this.git = git;
        this.setup = setup;
        // It has to outlast the steps that are taken while it waits.
        this.updateRef =
                git.converse(Git.LIMIT.multipliedBy(5), setup.writing("update-ref", "-m", reflogMessage, "--stdin"));
    }

    /** Locks HEAD and its branch, if they are still as they were read. */
    void prepare(Head from, String commitId) throws IOException, Deferral {
        String old = Objects.requireNonNullElse(from.commitId(), setup.format().noId());
        try {
            updateRef.ask("start");
            updateRef.ask("update HEAD " + commitId + " " + old + "\nprepare");
        } catch (IOException e) {
            String complaint = String.valueOf(e.getMessage());
            if (complaint.contains("cannot lock") && !complaint.contains("Permission denied")) {
                throw new Deferral(Reason.LOCKED, complaint);
            }
            throw e;
        }
        // Git compared commits only, and a new branch starts at the same one.
        if (!Objects.equals(Head.branch(git), from.branch())) {
            throw new Deferral(Reason.LOCKED, "the branch was switched meanwhile");
        }
    }

    void complete() throws IOException {
        updateRef.ask("commit");
    }

    @Override
    public void close() {
        updateRef.close();
    }
}
