package dev.repomem.exchange;

/** What a file was taken for. */
public enum Format {
    CLAUDE("Claude Code memory"),
    LEARNINGS("learnings"),
    CLINE("Cline memory bank"),
    SERENA("Serena"),
    BASIC_MEMORY("basic-memory"),
    GRAPH("knowledge graph"),
    AGENT_MEMORY("agent-memory"),
    MARKDOWN("Markdown"),
    REPOMEM("repomem");

    private final String label;

    Format(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
