package dev.repomem.search;

import dev.repomem.search.KeywordScores.Match;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.List;

/** Cuts from a body the line that best shows why it was found. */
final class Excerpt {
    private static final int LENGTH = 160;
    private static final int LEAD = 40;
    private static final int MOST_PLACES_PER_TERM = 16;

    private record Place(int offset, int match) {}

    private Excerpt() {}

    /** Takes a text laid out as in {@link Analysis}. */
    static String of(String text, Phrase phrase, List<Match> matches) {
        String folded = Folding.fold(text);
        int body = Analysis.bodyStart(text);
        int focus = phrase.find(text, folded, body);
        return around(text, focus >= 0 ? focus : densest(text, folded, body, matches));
    }

    static String start(String text) {
        return around(text, 0);
    }

    private static String around(String text, int focus) {
        int body = Analysis.bodyStart(text);
        int start = Math.min(focus - LEAD, text.length() - LENGTH + 1);
        if (start <= body + LEAD / 2) {
            start = body;
        } else {
            int word = start;
            while (word < focus && !Character.isWhitespace(text.charAt(word - 1))) {
                word++;
            }
            start = word - start < LEAD ? word : start;
        }
        // Twice the length, since folding white space shortens it.
        int end = Math.min(text.length(), start + 2 * LENGTH);
        return OneLine.of(
                (start > body ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : ""), LENGTH);
    }

    /** Returns the start of the stretch that holds the most weight of distinct terms. */
    private static int densest(String text, String folded, int body, List<Match> matches) {
        List<Place> places = places(text, folded, body, matches);
        int best = body;
        float bestWeight = 0;
        for (Place first : places) {
            float weight = 0;
            int counted = -1;
            for (Place place : places) {
                int distance = place.offset() - first.offset();
                if (place.match() != counted && distance >= 0 && distance < LENGTH - LEAD - 10) {
                    counted = place.match();
                    weight += matches.get(counted).weight();
                }
            }
            if (weight > bestWeight || (weight == bestWeight && first.offset() < best)) {
                bestWeight = weight;
                best = first.offset();
            }
        }
        return best;
    }

    /** Finds words by the start that they share with their stem, grouped by term. */
    private static List<Place> places(String text, String folded, int body, List<Match> matches) {
        List<Place> places = new ArrayList<>();
        for (int match = 0; match < matches.size(); match++) {
            String term = matches.get(match).term();
            boolean changedEnd = term.length() > 3 && (term.endsWith("i") || term.endsWith("e"));
            String start = changedEnd ? term.substring(0, term.length() - 1) : term;
            int found = 0;
            int at = folded.indexOf(start, body);
            for (; at >= 0 && found < MOST_PLACES_PER_TERM; at = folded.indexOf(start, at + 1)) {
                if (!Phrase.isInsideWord(text, at)) {
                    places.add(new Place(at, match));
                    found++;
                }
            }
        }
        return places;
    }
}
