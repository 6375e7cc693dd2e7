package dev.repomem.recall;

import dev.repomem.journal.Journal;
import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import java.io.IOException;

/** The reply of {@code memory_store_session}. Its first line is the record's pointer, which the hooks read. */
public final class SessionReply {
    private SessionReply() {}

    public static String reply(Memory memory, Arguments arguments) throws IOException {
        return ChangeText.of(new Journal(memory).store(arguments), memory.audience());
    }
}
