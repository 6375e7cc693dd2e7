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
    private final List<? extends Searchable> corpus;
    private final @Nullable Doc[] docs;
    private final int[] lengths;
    /** For each segment, the position of each document, or -1. */
    private final Map<Segment, int[]> positions = new HashMap<>();

    private final List<Searchable> missing = new ArrayList<>();
    private long totalLength;

    View(List<? extends Searchable> corpus, DiskIndex disk, Overlay overlay) {
        this.corpus = corpus;
        this.docs = new Doc[corpus.size()];
        this.lengths = new int[corpus.size()];
        int position = 0;
        for (Searchable item : corpus) {
            String key = item.key();
            Doc saved = disk.find(key);
            Doc doc = saved != null ? saved : overlay.find(key);
            if (doc == null) {
                missing.add(item);
            } else {
                docs[position] = doc;
                lengths[position] = doc.length();
                totalLength += doc.length();
                positions.computeIfAbsent(doc.segment(), View::hidden)[doc.number()] = position;
            }
            position++;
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
        return missing;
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

    private static int[] hidden(Segment segment) {
        int[] none = new int[segment.size()];
        Arrays.fill(none, -1);
        return none;
    }
}
