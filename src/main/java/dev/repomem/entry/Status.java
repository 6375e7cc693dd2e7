package dev.repomem.entry;

/** Where an entry shows. */
public enum Status implements Keyword {
    ACTIVE,
    /** Out of the lite index, and out of search unless asked for. */
    ARCHIVED,
    /** Waiting for a person to accept it. */
    PROPOSED
}
