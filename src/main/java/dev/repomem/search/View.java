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

    View(List<? extends Searchable> corpus, DiskIndex disk, Overlay overlay) {
        this.corpus = corpus;
        this.docs = new Doc[corpus.size()];
        this.lengths = new int[corpus.size()];
        for (int position = 0; position < docs.length; position++) {
            String key = corpus.get(position).key();
            Doc saved = disk.find(key);
            place(position, saved != null ? saved : overlay.find(key));
        }
    }

    /** Takes in the missing items that have since been added to the overlay. */
    void fill(Overlay overlay) {
        List<Integer> unplaced = List.copyOf(missing);
        missing.clear();
        for (int position : unplaced) {
            place(position, overlay.find(corpus.get(position).key()));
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
