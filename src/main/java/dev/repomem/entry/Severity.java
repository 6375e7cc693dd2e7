package dev.repomem.entry;

/** How much harm ignoring an entry does. */
public enum Severity implements Keyword {
    INFO,
    WARNING,
    CRITICAL
}
