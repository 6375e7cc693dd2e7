package dev.repomem.memory;

/** Whom a memory answers, which decides what they can be told and what they can do about it. */
public enum Audience {
    /** A person or agent on this machine, with its files and its shell. */
    LOCAL,
    /** A caller of the HTTP server, who has the tools alone and must learn nothing of the machine. */
    REMOTE
}
