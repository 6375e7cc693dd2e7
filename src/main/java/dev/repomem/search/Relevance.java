package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Decides which texts bear on a query at all, where {@link Ranking} only puts them in order. */
final class Relevance {
    private static final int CANDIDATES = 100;

    private final View view;
    private final KeywordScores keywords;

    Relevance(View view, Query query) throws IOException {
        this.view = view;
        this.keywords = KeywordScores.exact(view, query);
    }

    /** Returns hits whose items are positions in the corpus. */
    List<Hit<Integer>> best(Bar bar, int limit, Optional<Closeness> closeness, IntToDoubleFunction weight) {
        float[] scores = bar == Bar.ANY_WORD ? keywords.scores() : new float[view.size()];
        if (bar != Bar.ANY_WORD) {
            for (int position : Best.of(keywords.scores(), CANDIDATES, weight)) {
                scores[position] = score(position, bar, closeness);
            }
            for (int position :
                    closeness.isEmpty() ? new int[0] : closeness.get().candidates(2 * CANDIDATES, weight)) {
                scores[position] = score(position, bar, closeness);
            }
        }
        List<Hit<Integer>> hits = new ArrayList<>();
        for (int position : Best.of(scores, limit, weight)) {
            hits.add(new Hit<>(position, scores[position], ""));
        }
        return hits;
    }

    private float score(int position, Bar bar, Optional<Closeness> closeness) {
        float share = keywords.scores()[position] / keywords.ceiling();
        float meaning = closeness.isPresent() && closeness.get().knows(position)
                ? closeness.get().asAnswer(position)
                : share;
        float score = meaning + 0.5f * share;
        return score >= (bar == Bar.ASKED ? 0.4f : 0.65f) ? score : 0;
    }
}
