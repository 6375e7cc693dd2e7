package dev.repomem.store;

/** What the catalog knows of one file: the card of its entry, or why it has none. */
sealed interface Filed permits Card, Problem {
    /** Returns the path from the store's root, with forward slashes. */
    String path();
}
