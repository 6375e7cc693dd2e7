package dev.repomem.git;

import java.util.Locale;

/** Something that the user has begun in git and not finished. Aborting it can erase what is written meanwhile. */
public enum Operation {
    /** Also a {@code merge --squash} that is not committed yet. */
    MERGE,
    /** Also {@code git am}. */
    REBASE,
    CHERRY_PICK,
    REVERT,
    BISECT;

    /** Returns the name of the git command. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
