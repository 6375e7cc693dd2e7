package dev.repomem.store;

/** What became of a write in git. The write itself is saved in every case. */
public sealed interface Delivery {
    record Committed(String commitId, String branch) implements Delivery {}

    /** The branch already holds exactly this. */
    record Unchanged() implements Delivery {}

    /** In the work tree, for the next write or {@code repomem commit} to commit. */
    record Deferred(String why) implements Delivery {}

    /** In the ledger, outside the work tree, until git has finished what it is doing. Reads see it. */
    record Waiting(String why) implements Delivery {}

    /** In the work tree, for the user to commit. */
    record LeftToUser(String why) implements Delivery {}

    /** In the local scope, which git never sees. */
    record OutsideGit() implements Delivery {}
}
