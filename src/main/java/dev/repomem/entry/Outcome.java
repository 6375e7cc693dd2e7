package dev.repomem.entry;

/** How a logged session ended. */
public enum Outcome implements Keyword {
    COMPLETED,
    PARTIAL,
    FAILED,
    ABANDONED
}
