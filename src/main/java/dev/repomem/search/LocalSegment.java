package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** A segment in this process, where stepping through the sorted terms is cheap. */
interface LocalSegment extends Segment {
    /** Returns the first term that does not sort before the given one. */
    @Nullable
    String ceiling(String term) throws IOException;

    /** Leaps through both sorted sets, so that few terms need a look-up. */
    @Override
    default Collection<String> among(NavigableSet<String> terms) throws IOException {
        List<String> found = new ArrayList<>();
        for (String next = terms.first(); next != null; ) {
            String term = ceiling(next);
            if (term == null) {
                break;
            }
            if (terms.contains(term)) {
                found.add(term);
            }
            // Lucene orders a few rare characters differently from Java, and the walk must still move forward.
            next = terms.higher(term.compareTo(next) > 0 ? term : next);
        }
        return found;
    }

    @Override
    default Collection<String> startingWith(String start, int most) throws IOException {
        List<String> found = new ArrayList<>();
        String term = ceiling(start);
        while (found.size() < most && term != null && term.startsWith(start)) {
            found.add(term);
            term = ceiling(term + '\0');
        }
        return found;
    }
}
