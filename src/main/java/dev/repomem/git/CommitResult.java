package dev.repomem.git;

/** What became of a request to commit. The files in the work tree are untouched either way. */
public sealed interface CommitResult {
    /** The branch, named without {@code refs/heads/}, has a new commit. */
    record Committed(String commitId, String branch) implements CommitResult {}

    /**
     * HEAD already holds exactly what was asked for, be it detached or on a protected branch.
     *
     * @param commitId HEAD, or empty on a branch without commits
     */
    record Unchanged(String commitId) implements CommitResult {}

    /**
     * Nothing was committed, and the index is as it was.
     *
     * @param explanation one line that reads on from "not committed: "
     */
    record Deferred(Reason reason, String explanation) implements CommitResult {}

    /** Why a commit has to wait. */
    enum Reason {
        /** See {@link WorkTree#operation}. */
        OPERATION_IN_PROGRESS,
        /** Moving HEAD would fail the commit that the user is making. */
        USER_IS_COMMITTING,
        DETACHED_HEAD,
        PROTECTED_BRANCH,
        /** Another git held the index or the branch, or kept moving it, for as long as we tried. */
        LOCKED,
        /** One of the paths is ignored. The others could be committed without it. */
        IGNORED,
        /** One of the paths has a conflict that is the user's to resolve. The others could be committed without it. */
        UNMERGED,
        /** One of the paths is behind a symbolic link, in a submodule, or no place for a file. */
        UNUSABLE_PATH,
        NO_IDENTITY,
        HOOK_REFUSED,
        SIGNING_FAILED,
        /** Git is missing or too old, a filter failed, the disk is full, and the like. */
        GIT_FAILED
    }
}
