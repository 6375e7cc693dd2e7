package dev.repomem.search;

import java.io.IOException;
import java.util.Arrays;

/** The visible documents that hold one term, and how often each does. Reused from term to term. */
final class Frequencies implements Segment.Postings {
    private int[] positions = new int[256];
    private int[] counts = new int[256];
    private int size;
    private int[] positionOfNumber = {};

    void collect(Segment segment, int[] positionOfNumber, String term) throws IOException {
        this.positionOfNumber = positionOfNumber;
        segment.postings(term, this);
    }

    @Override
    public void add(int number, int frequency) {
        // The overlay may have grown since the view was made.
        int position = number < positionOfNumber.length ? positionOfNumber[number] : -1;
        if (position >= 0) {
            if (size == positions.length) {
                positions = Arrays.copyOf(positions, 2 * size);
                counts = Arrays.copyOf(counts, 2 * size);
            }
            positions[size] = position;
            counts[size++] = frequency;
        }
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    int[] positions() {
        return Arrays.copyOf(positions, size);
    }

    int position(int i) {
        return positions[i];
    }

    int count(int i) {
        return counts[i];
    }
}
