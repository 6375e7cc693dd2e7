package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * Decides which texts bear on a query at all, where {@link Ranking} only puts them in order.
 *
 * <p>A keyword score grows with the size of the corpus, so it is counted here in rare words: one is the most that a word
 * in a single text can give. The same bars then serve a dozen texts and thousands.
 */
final class Relevance {
    private static final int CANDIDATES = 100;

    /** What closeness and shared words must add up to. */
    private static final float UNASKED_SCORE = 0.68f;

    private static final float ASKED_SCORE = 0.25f;
    private static final float RARE_WORD_BONUS = 0.2f;
    private static final float MOST_RARE_WORDS = 1.5f;

    /** Without a vector: the share of the query's weight that a text must match. */
    private static final float UNASKED_SHARE = 0.25f;

    private static final float ASKED_SHARE = 0.15f;
    private static final float UNASKED_RARE_WORDS = 1.35f;

    private final View view;
    private final Query query;
    private final KeywordScores keywords;

    Relevance(View view, Query query) throws IOException {
        this.view = view;
        this.query = query;
        this.keywords = KeywordScores.exact(view, query);
    }

    /** Returns hits whose items are positions in the corpus. */
    List<Hit<Integer>> best(Bar bar, int limit, Optional<Closeness> closeness, IntToDoubleFunction weight)
            throws IOException {
        float[] scores = bar == Bar.ANY_WORD ? keywords.scores() : cleared(bar == Bar.ASKED, closeness, weight);
        List<Hit<Integer>> hits = new ArrayList<>();
        for (int position : Best.of(scores, limit, weight)) {
            hits.add(new Hit<>(position, scores[position], ""));
        }
        return hits;
    }

    /** Returns the scores by position; zero for a text that falls short. */
    private float[] cleared(boolean asked, Optional<Closeness> closeness, IntToDoubleFunction weight)
            throws IOException {
        int[] byWords = Best.of(keywords.scores(), CANDIDATES, weight);
        int[] byMeaning = closeness.isEmpty() ? new int[0] : closeness.get().candidates(2 * CANDIDATES, weight);
        closeness.ifPresent(known -> known.expect(byWords));
        int[] shared = sharedWords();
        float[] scores = new float[view.size()];
        for (int[] candidates : new int[][] {byWords, byMeaning}) {
            for (int position : candidates) {
                // Any short remark shares one word with something.
                float rareWords = shared[position] > 1 ? keywords.scores()[position] / keywords.rarity(1) : 0;
                if (closeness.isPresent() && closeness.get().knows(position)) {
                    float score =
                            closeness.get().asAnswer(position) + RARE_WORD_BONUS * Math.min(rareWords, MOST_RARE_WORDS);
                    scores[position] = score >= (asked ? ASKED_SCORE : UNASKED_SCORE) ? score : 0;
                } else {
                    float share = keywords.scores()[position] / keywords.ceiling();
                    boolean clears =
                            asked ? share >= ASKED_SHARE : share >= UNASKED_SHARE && rareWords >= UNASKED_RARE_WORDS;
                    scores[position] = clears ? share : 0;
                }
            }
        }
        return scores;
    }

    /** Returns, by position, how many of the query's words a text holds. */
    private int[] sharedWords() throws IOException {
        int[] counts = new int[view.size()];
        Frequencies holders = new Frequencies();
        for (Word word : query.words()) {
            // An identifier is counted by its parts, and a script without spaces by its pairs.
            if (word.role() != Word.Role.WHOLE || word.term().charAt(0) > 0x7f) {
                holders.clear();
                view.postings(word.term(), holders);
                for (int i = 0; i < holders.size(); i++) {
                    counts[holders.position(i)]++;
                }
            }
        }
        return counts;
    }
}
