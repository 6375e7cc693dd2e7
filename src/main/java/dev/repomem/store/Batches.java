package dev.repomem.store;

import java.util.ArrayList;
import java.util.List;

/** Groups a transaction's edits for the disk. New files that follow each other go together; any other edit goes alone. */
final class Batches {
    private static final int LARGEST = 256;

    private Batches() {}

    static List<List<Edit>> of(List<Edit> edits) {
        List<List<Edit>> batches = new ArrayList<>();
        for (int start = 0, end; start < edits.size(); start = end) {
            end = start + 1;
            while (end < Math.min(edits.size(), start + LARGEST) && adds(edits.get(start)) && adds(edits.get(end))) {
                end++;
            }
            batches.add(edits.subList(start, end));
        }
        return batches;
    }

    private static boolean adds(Edit edit) {
        return edit.before().isEmpty();
    }
}
