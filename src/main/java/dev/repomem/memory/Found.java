package dev.repomem.memory;

import dev.repomem.store.Card;
import java.util.List;

/** The answer to a search, best first, with sentences on how far to trust it. */
public record Found(Library library, List<Match> matches, List<String> remarks) {
    /** An entry, one line of it around the match or none, and a score that orders the matches of one query. */
    public record Match(Card card, String excerpt, double score) {}
}
