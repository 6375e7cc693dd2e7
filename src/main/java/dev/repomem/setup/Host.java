package dev.repomem.setup;

import dev.repomem.entry.Keyword;

/** A program that runs agents, and that {@code init} can wire. */
public enum Host implements Keyword {
    CLAUDE("Claude Code"),
    CODEX("Codex"),
    GEMINI("Gemini CLI"),
    CLINE("Cline"),
    CURSOR("Cursor");

    private final String title;

    Host(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
