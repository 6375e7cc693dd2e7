package dev.repomem.entry;

/** How an entry reaches the lite index. */
public enum Layer implements Keyword {
    /** As a pointer to the full entry. */
    DEEP,
    /** Whole: it is one short fact. */
    LITE
}
