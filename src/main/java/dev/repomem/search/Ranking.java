package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Answers one query from one view: verbatim matches first, and within each group by score. */
final class Ranking {
    /** How many likely texts, beyond the limit, are read to see whether they hold the query verbatim. */
    private static final int VERBATIM_CHECKS = 40;

    private final View view;
    private final Query query;
    private final IntPredicate filter;
    private final KeywordScores keywords;

    Ranking(View view, Query query, IntPredicate filter, Words splitter) throws IOException {
        this.view = view;
        this.query = query;
        this.filter = filter;
        this.keywords = new KeywordScores(view, query, splitter);
    }

    /** Returns hits whose items are positions in the corpus. */
    List<Hit<Integer>> best(int limit) throws IOException {
        float[] scores = keywords.scores();
        int[] best = Best.of(scores, limit, filter);
        float top = best.length == 0 ? 1 : scores[best[0]];
        List<Integer> verbatim = query.words().isEmpty() ? scan(limit) : verbatim(scores, limit);
        List<Hit<Integer>> hits = new ArrayList<>();
        for (int position : verbatim) {
            hits.add(hit(position, 1 + scores[position] / top));
        }
        for (int i = 0; i < best.length && hits.size() < limit; i++) {
            if (!verbatim.contains(best[i])) {
                hits.add(hit(best[i], scores[best[i]] / top));
            }
        }
        return hits;
    }

    private List<Integer> verbatim(float[] scores, int limit) throws IOException {
        IntPredicate likely = position -> view.doc(position).pairs().mayHold(query.pairs()) && filter.test(position);
        List<Integer> found = new ArrayList<>();
        for (int position : Best.of(scores, limit + VERBATIM_CHECKS, likely)) {
            if (found.size() < limit && holdsPhrase(position)) {
                found.add(position);
            }
        }
        return found;
    }

    /** Stop words and punctuation are not indexed, so a query of nothing else reads the texts. */
    private List<Integer> scan(int limit) throws IOException {
        List<Integer> found = new ArrayList<>();
        for (int position = 0; position < view.size() && found.size() < limit; position++) {
            if (view.has(position) && filter.test(position) && holdsPhrase(position)) {
                found.add(position);
            }
        }
        return found;
    }

    private boolean holdsPhrase(int position) throws IOException {
        String text = view.doc(position).text();
        return query.phrase().find(text, Folding.fold(text), 0) >= 0;
    }

    private Hit<Integer> hit(int position, double score) throws IOException {
        return new Hit<>(position, score, Excerpt.of(view.doc(position).text(), query.phrase(), keywords.matches()));
    }
}
