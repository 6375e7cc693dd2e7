package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/** Answers one query from one view: verbatim matches first, and within each group by score. */
final class Ranking {
    /** How many likely texts, beyond the limit, are read to see whether they hold the query verbatim. */
    private static final int VERBATIM_CHECKS = 40;

    private final View view;
    private final Query query;
    private final IntToDoubleFunction weight;
    private final KeywordScores keywords;

    /** Takes a weight for each position as {@link Best} does. */
    Ranking(View view, Query query, IntToDoubleFunction weight, Words splitter) throws IOException {
        this.view = view;
        this.query = query;
        this.weight = weight;
        this.keywords = KeywordScores.lenient(view, query, splitter);
    }

    /** Returns hits whose items are positions in the corpus, and adds a remark if they are weak. */
    List<Hit<Integer>> best(int limit, Optional<Closeness> closeness, List<String> remarks) throws IOException {
        Optional<Fusion> fusion = closeness.map(known -> new Fusion(keywords, known, weight, limit));
        float[] scores = fusion.isPresent() ? fusion.get().scores() : keywords.scores();
        // Meaning may reorder the verbatim matches, so it is given more of them to choose from.
        int wanted = fusion.isPresent() ? limit + VERBATIM_CHECKS : limit;
        List<Integer> verbatim = query.words().isEmpty() ? scan(limit) : verbatim(wanted, limit + VERBATIM_CHECKS);
        closeness.ifPresent(known -> verbatim.forEach(known::expect));
        fusion.ifPresent(fused -> verbatim.forEach(position -> scores[position] = fused.score(position)));
        int[] best = Best.of(scores, limit, weight);
        // A cosine, or a share of the best possible score, means much the same in any corpus.
        double scale = fusion.isPresent() || keywords.ceiling() == 0 ? 1 : keywords.ceiling();

        verbatim.sort(Comparator.comparingDouble(position -> -weighed(scores, position)));
        verbatim.forEach(view::expectText);
        for (int position : best) {
            view.expectText(position);
        }
        List<Hit<Integer>> hits = new ArrayList<>();
        for (int position : verbatim.subList(0, Math.min(limit, verbatim.size()))) {
            hits.add(hit(position, 1 + belowOne(weighed(scores, position) / scale)));
        }
        Set<Integer> taken = new HashSet<>(verbatim);
        for (int i = 0; i < best.length && hits.size() < limit; i++) {
            if (!taken.contains(best[i])) {
                hits.add(hit(best[i], belowOne(weighed(scores, best[i]) / scale)));
            }
        }
        if (fusion.isPresent()
                && verbatim.isEmpty()
                && !hits.isEmpty()
                && hits.stream().noneMatch(hit -> fusion.get().isConvincing(hit.item()))) {
            remarks.add(Results.WEAK);
        }
        return hits;
    }

    private static double belowOne(double score) {
        return score / (1 + Math.abs(score));
    }

    private double weighed(float[] scores, int position) {
        return (float) (scores[position] * weight.applyAsDouble(position));
    }

    private List<Integer> verbatim(int wanted, int checks) throws IOException {
        IntToDoubleFunction likely =
                position -> view.doc(position).pairs().mayHold(query.pairs()) ? weight.applyAsDouble(position) : 0;
        List<Integer> found = new ArrayList<>();
        int[] candidates = Best.of(keywords.scoresWithRarestWord(), checks, likely);
        for (int position : candidates) {
            view.expectText(position);
        }
        for (int position : candidates) {
            if (found.size() < wanted && holdsPhrase(position)) {
                found.add(position);
            }
        }
        return found;
    }

    /** Stop words and punctuation are not indexed, so a query of nothing else reads the texts. */
    private List<Integer> scan(int limit) throws IOException {
        List<Integer> found = new ArrayList<>();
        List<Integer> allowed = new ArrayList<>();
        for (int position = 0; position < view.size(); position++) {
            if (view.has(position) && weight.applyAsDouble(position) > 0) {
                allowed.add(position);
                view.expectText(position);
            }
        }
        for (int position : allowed) {
            if (found.size() < limit && holdsPhrase(position)) {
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
