package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The BM25 score of every document in a view. It is summed here, from Lucene's postings, because Lucene's searcher
 * would count hidden documents in its statistics and would not see the overlay.
 */
final class KeywordScores {
    private static final float K1 = 1.2f;
    private static final float B = 0.75f;
    private static final float TYPO_WEIGHT = 0.6f;
    private static final int MOST_TYPOS = 3;

    private final View view;
    private final float[] scores;
    private final Frequencies frequencies = new Frequencies();
    private final List<Match> matches = new ArrayList<>();

    /** A term that some document holds, and what it is worth. */
    record Match(String term, float weight) {}

    KeywordScores(View view, Query query, Words splitter) throws IOException {
        this.view = view;
        this.scores = new float[view.size()];
        List<Word> unknown = new ArrayList<>();
        for (Word word : query.words()) {
            if (!add(word.term(), 1)) {
                unknown.add(word);
            }
        }
        for (Word word : query.joined()) {
            add(word.term(), 1);
        }
        for (Word word : unknown.subList(0, Math.min(unknown.size(), MOST_TYPOS))) {
            for (String term : Typos.alternatives(word, view, splitter)) {
                add(term, TYPO_WEIGHT);
            }
        }
    }

    /** Returns the scores by position; zero where no term matches. */
    float[] scores() {
        return scores;
    }

    List<Match> matches() {
        return matches;
    }

    /** Scores a term, once, and tells whether any document holds it. */
    private boolean add(String term, float boost) throws IOException {
        for (Match match : matches) {
            if (match.term().equals(term)) {
                return true;
            }
        }
        frequencies.clear();
        view.postings(term, frequencies);
        int holders = frequencies.size();
        if (holders == 0) {
            return false;
        }
        float weight = boost * (float) Math.log(1 + (view.size() - holders + 0.5) / (holders + 0.5));
        float perLength = K1 * B / view.averageLength();
        for (int i = 0; i < holders; i++) {
            int position = frequencies.position(i);
            int count = frequencies.count(i);
            scores[position] += weight * count / (count + K1 * (1 - B) + perLength * view.length(position));
        }
        matches.add(new Match(term, weight));
        return true;
    }
}
