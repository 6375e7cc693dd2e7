package dev.repomem.entry;

/** What sort of knowledge an entry holds. */
public enum Kind implements Keyword {
    NOTE,
    LESSON,
    SOLUTION,
    WORKFLOW,
    CONVENTION,
    DECISION,
    PREFERENCE,
    GUARDRAIL,
    INFRASTRUCTURE,
    PROJECT,
    DOCUMENT,
    SESSION,
    AUDIT;

    /** Tells whether such an entry records what happened, rather than saying what holds. */
    public boolean isRecord() {
        return this == DOCUMENT || this == SESSION || this == AUDIT;
    }
}
