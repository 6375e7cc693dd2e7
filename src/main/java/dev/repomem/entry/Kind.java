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
    AUDIT
}
