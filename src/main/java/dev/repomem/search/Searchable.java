package dev.repomem.search;

import java.util.Optional;

/** One item of a corpus. */
public interface Searchable {
    /** Returns a short key that is unique in its corpus and changes whenever the text does. */
    String key();

    /** Reads the text, or nothing if it has vanished or no longer belongs to the key. Any thread may call this. */
    Optional<SearchText> text();

    /** Returns how much this machine opens the item, from 0 to 1. It only breaks near-ties. */
    default double use() {
        return 0;
    }
}
