package dev.repomem.search;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What stays in memory of one indexed text: its place, and what scoring needs without reading it. */
record Doc(
        String key,
        Segment segment,
        int number,
        int length,
        WordPairs pairs,
        @Nullable Embedding embedding) {
    /** Reads the text, laid out as in {@link Analysis}. */
    String text() throws IOException {
        return segment.text(number);
    }
}
