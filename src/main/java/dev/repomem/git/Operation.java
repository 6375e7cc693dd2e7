package dev.repomem.git;

/** Something that the user has begun in git and not finished. Aborting it can erase what is written meanwhile. */
public enum Operation {
    /** Also a {@code merge --squash} that is not committed yet. */
    MERGE("merge"),
    REBASE("rebase"),
    AM("git am"),
    CHERRY_PICK("cherry-pick"),
    REVERT("revert"),
    BISECT("bisect");

    private final String word;

    Operation(String word) {
        this.word = word;
    }

    /** Returns what people call it, to follow "a". */
    public String word() {
        return word;
    }

    /** Returns the clause that says why a write has to wait. */
    public String inProgress() {
        return "a " + word + " is in progress";
    }
}
