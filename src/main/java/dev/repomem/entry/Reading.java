package dev.repomem.entry;

/** What an entry file turned out to hold. */
public sealed interface Reading {
    @SuppressWarnings("JavaLangClash") // Always written as Reading.Readable.
    record Readable(Entry entry) implements Reading {}

    /** The two sides of a file with git's conflict markers. */
    record Disputed(Entry ours, Entry theirs) implements Reading {}

    /**
     * A file that needs a person's hand.
     *
     * @param line counted from 1
     * @param cause one line in plain words, which never quotes the file's values
     */
    record Unreadable(int line, String cause) implements Reading {}
}
