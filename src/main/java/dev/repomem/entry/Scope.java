package dev.repomem.entry;

/** Whom an entry is shared with. */
public enum Scope implements Keyword {
    /** The team, through the repository. */
    PROJECT,
    /** Nobody: it stays in this clone's git directory. */
    LOCAL,
    /** One person, in all their projects. */
    GLOBAL
}
