package dev.repomem.search;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An inverted index of some documents, numbered from zero. Not thread-safe. */
interface Segment {
    /** Hears of one document that holds a term. */
    interface Postings {
        void add(int number, int frequency);
    }

    /** Returns one more than the highest document number. */
    int size();

    void postings(String term, Postings into) throws IOException;

    /** Counts the documents that hold a term, deleted ones included, without reading its postings. */
    int holders(String term) throws IOException;

    /** Returns the first term that does not sort before the given one. */
    @Nullable
    String ceiling(String term) throws IOException;

    String text(int number) throws IOException;
}
