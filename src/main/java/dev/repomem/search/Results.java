package dev.repomem.search;

import java.util.List;

/** The hits, best first, and whole sentences that their reader should know. */
public record Results<T>(List<Hit<T>> hits, List<String> remarks) {
    /** The remark on hits of which none is convincing. */
    public static final String WEAK = "No entry matches well; these are only the nearest.";

    public Results {
        hits = List.copyOf(hits);
        remarks = List.copyOf(remarks);
    }
}
