package dev.repomem.mcp;

/** The one block of text that a tool answers with. An error's text gives the cause and the next step. */
public record ToolReply(String text, boolean isError) {}
