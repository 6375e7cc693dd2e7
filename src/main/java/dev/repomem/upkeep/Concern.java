package dev.repomem.upkeep;

import dev.repomem.entry.Keyword;

/** Why a {@link Review} lists something, the most pressing first. */
public enum Concern implements Keyword {
    DISPUTED,
    VANISHED,
    PROPOSED,
    STALE,
    DUPLICATE,
    /** A lesson that is ready to archive. */
    SURPLUS,
    /** An entry that belongs in the project's rules file. */
    RULE,
    /** A lesson that belongs in the global scope. */
    RECURRING
}
