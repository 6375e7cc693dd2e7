package dev.repomem.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Indexes in memory what the disk lacks. Adding one text takes microseconds, where a Lucene segment would take
 * milliseconds, and a short command would first have to load the writer's classes.
 */
final class Overlay implements LocalSegment {
    private final Map<String, Doc> docs = new HashMap<>();
    private final List<String> texts = new ArrayList<>();
    private final Map<String, Occurrences> occurrences = new HashMap<>();
    private final TreeSet<String> terms = new TreeSet<>();

    /** Adds a text. Several threads may do this at once, while nobody reads. */
    synchronized void add(Analysis analysis) {
        int number = texts.size();
        texts.add(analysis.text());
        docs.put(analysis.key(), new Doc(analysis.key(), this, number, analysis.length(), analysis.pairs(), null));
        for (Word word : analysis.words()) {
            Occurrences found = occurrences.get(word.term());
            if (found == null) {
                found = new Occurrences();
                occurrences.put(word.term(), found);
                terms.add(word.term());
            }
            found.add(number);
        }
    }

    @Nullable
    Doc find(String key) {
        return docs.get(key);
    }

    @Override
    public int size() {
        return texts.size();
    }

    @Override
    public void postings(String term, Postings into) {
        Occurrences found = occurrences.get(term);
        for (int i = 0; found != null && i < found.used; i += 2) {
            into.add(found.numbersAndCounts[i], found.numbersAndCounts[i + 1]);
        }
    }

    @Override
    public int holders(String term) {
        Occurrences found = occurrences.get(term);
        return found == null ? 0 : found.used / 2;
    }

    @Override
    public @Nullable String ceiling(String term) {
        return terms.ceiling(term);
    }

    @Override
    public String text(int number) {
        return texts.get(number);
    }

    private static final class Occurrences {
        private int[] numbersAndCounts = new int[2];
        private int used;

        void add(int number) {
            if (used == 0 || numbersAndCounts[used - 2] != number) {
                if (used == numbersAndCounts.length) {
                    numbersAndCounts = Arrays.copyOf(numbersAndCounts, 2 * used);
                }
                numbersAndCounts[used] = number;
                used += 2;
            }
            numbersAndCounts[used - 1]++;
        }
    }
}
