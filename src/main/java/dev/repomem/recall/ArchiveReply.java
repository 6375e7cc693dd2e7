package dev.repomem.recall;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;

/** A tool's reply. */
public final class ArchiveReply {
    private ArchiveReply() {}

    public static String reply(Memory memory, Arguments arguments) {
        return "This tool is not built yet.";
    }
}
