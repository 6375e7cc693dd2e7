package dev.repomem.search;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reduces English words as a search does. Not thread-safe. */
public final class Stems {
    private final Words words = new Words();
    private final Map<String, String> known = new HashMap<>();

    /** Returns the stem of a word in lower case, or nothing for a stop word. */
    public Optional<String> of(String word) {
        return Words.isStopWord(word) ? Optional.empty() : Optional.of(known.computeIfAbsent(word, words::stem));
    }
}
