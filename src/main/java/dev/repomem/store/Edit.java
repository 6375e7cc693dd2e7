package dev.repomem.store;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file's part in a transaction: as it was read, and as it is to be. */
record Edit(String path, Optional<EntryFile> before, Optional<EntryFile> after) {
    String base() {
        return before.map(EntryFile::version).orElse(EntryFile.ABSENT);
    }

    byte @Nullable [] content() {
        return after.map(EntryFile::bytes).orElse(null);
    }

    /** Tells whether this replaces a file that holds conflict markers. */
    boolean settlesDispute() {
        return before.flatMap(EntryFile::theirs).isPresent();
    }
}
