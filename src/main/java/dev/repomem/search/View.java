package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The index as one corpus sees it. Documents go by their item's position in the corpus, and all others are hidden,
 * from the statistics too: a ranking never depends on what else the index holds.
 */
final class View {
    private static final int[] NONE = {};

    private final List<? extends Searchable> corpus;
    private final @Nullable Doc[] docs;
    private final int[] lengths;
    /** For each segment, the position of each document, or -1. */
    private final Map<Segment, int[]> positions = new HashMap<>();

    private final List<Integer> missing = new ArrayList<>();
    private long totalLength;

    /** Finds the document for a key. */
    interface Docs {
        @Nullable
        Doc find(String key);
    }

    View(List<? extends Searchable> corpus, Docs indexed) {
        this.corpus = corpus;
        this.docs = new Doc[corpus.size()];
        this.lengths = new int[corpus.size()];
        for (int position = 0; position < docs.length; position++) {
            place(position, indexed.find(corpus.get(position).key()));
        }
    }

    /** Takes in the missing items that have since been indexed. */
    void fill(Docs indexed) {
        List<Integer> unplaced = List.copyOf(missing);
        missing.clear();
        for (int position : unplaced) {
            place(position, indexed.find(corpus.get(position).key()));
        }
    }

    List<? extends Searchable> corpus() {
        return corpus;
    }

    int size() {
        return docs.length;
    }

    /** Returns the items that have no document. */
    List<Searchable> missing() {
        return items(missing);
    }

    List<Searchable> items(List<Integer> atPositions) {
        List<Searchable> items = new ArrayList<>(atPositions.size());
        for (int position : atPositions) {
            items.add(corpus.get(position));
        }
        return items;
    }

    boolean has(int position) {
        return docs[position] != null;
    }

    Doc doc(int position) {
        return Objects.requireNonNull(docs[position]);
    }

    int length(int position) {
        return lengths[position];
    }

    float averageLength() {
        return Math.max(1f, (float) totalLength / Math.max(1, size() - missing.size()));
    }

    Iterable<Segment> segments() {
        return positions.keySet();
    }

    /** Returns the position of a segment's document, or -1 if it is hidden. */
    int position(Segment segment, int number) {
        int[] known = positions.getOrDefault(segment, NONE);
        return number < known.length ? known[number] : -1;
    }

    /** See {@link Segment#expectWords}. */
    void expectWords(List<Word> words) {
        for (Segment segment : segments()) {
            segment.expectWords(words);
        }
    }

    /** See {@link Segment#expectText}. */
    void expectText(int position) {
        doc(position).segment().expectText(doc(position).number());
    }

    /** Adds the documents that hold a term, by position. */
    void postings(String term, Frequencies into) throws IOException {
        for (Map.Entry<Segment, int[]> segment : positions.entrySet()) {
            into.collect(segment.getKey(), segment.getValue(), term);
        }
    }

    /** Counts the documents that hold a term. Hidden ones count too, which makes it quick. */
    int roughHolders(String term) throws IOException {
        int holders = 0;
        for (Segment segment : segments()) {
            holders += segment.holders(term);
        }
        return Math.min(holders, size());
    }

    private void place(int position, @Nullable Doc doc) {
        if (doc == null) {
            missing.add(position);
            return;
        }
        docs[position] = doc;
        lengths[position] = doc.length();
        totalLength += doc.length();
        int[] known = positions.getOrDefault(doc.segment(), NONE);
        if (doc.number() >= known.length) {
            int[] grown = Arrays.copyOf(known, doc.segment().size());
            Arrays.fill(grown, known.length, grown.length, -1);
            positions.put(doc.segment(), grown);
            known = grown;
        }
        known[doc.number()] = position;
    }
}
