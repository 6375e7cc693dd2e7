package dev.repomem.search;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;

/** An inverted index of some documents, numbered from zero. Not thread-safe. */
interface Segment {
    /** Hears of one document that holds a term. */
    interface Postings {
        void add(int number, int frequency);
    }

    /** Returns one more than the highest document number. */
    int size();

    void postings(String term, Postings into) throws IOException;

    /** Counts the documents that hold a term, deleted ones included. */
    int holders(String term) throws IOException;

    /** Returns those of the terms that some document holds. */
    Collection<String> among(NavigableSet<String> terms) throws IOException;

    /** Returns the first terms that start with a text. */
    Collection<String> startingWith(String start, int most) throws IOException;

    String text(int number) throws IOException;

    /** Hears that these words are about to be looked up, so that a remote segment can ask for all at once. */
    default void expectWords(List<Word> words) {}

    /** Hears that a text may soon be read, to the same end. */
    default void expectText(int number) {}
}
