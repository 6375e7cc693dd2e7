package dev.repomem.git;

import dev.repomem.git.CommitResult.Deferred;
import dev.repomem.git.CommitResult.Reason;
import dev.repomem.system.OneLine;

/** Ends an attempt to commit, from whichever step finds that it has to wait. */
final class Deferral extends Exception {
    private static final int LONGEST_EXPLANATION = 300;

    private final Reason reason;

    Deferral(Reason reason, String explanation) {
        super(explanation, null, false, false);
        this.reason = reason;
    }

    Deferred result() {
        return new Deferred(reason, OneLine.of(String.valueOf(getMessage()), LONGEST_EXPLANATION));
    }
}
