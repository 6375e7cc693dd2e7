package dev.repomem.search;

import dev.repomem.search.KeywordScores.Match;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/** Finds the texts that say much the same as a given one, or the opposite about the same thing. */
final class Similarity {
    private static final int CANDIDATES = 100;
    private static final int FINALISTS = 8;
    private static final float BY_WORDS_ALONE = 0.32f;
    /** For the closeness of meaning plus the overlap of words. */
    private static final float BY_BOTH = 0.78f;

    /** Stems that any rule may hold, whatever it is about. A small store is too small to show that they are common. */
    private static final Set<String> COMMON =
            Set.of(("add after all also alway avoid befor chang each everi fix get here"
                            + " instead just keep make must need never new no not now one onli out prefer project repo run set"
                            + " sure up use")
                    .split(" ", -1));

    private static final float COMMON_WEIGHT = 0.2f;
    /** Counted as if the store held this many more texts, so that in a tiny one a shared word still weighs. */
    private static final int PRIOR_TEXTS = 20;

    private final View view;
    private final Words splitter;
    private final KeywordScores keywords;
    private final Map<String, Float> weights = new HashMap<>();
    private final float totalWeight;
    private final float usualWeight;

    /** Takes a text laid out as in {@link Analysis}. Long texts are compared by their start. */
    Similarity(View view, String text, Words splitter) throws IOException {
        this.view = view;
        this.splitter = splitter;
        Query query = Query.of(text, splitter);
        this.keywords = KeywordScores.ofRareWords(view, query);
        Map<String, Integer> holders = new HashMap<>();
        for (Match match : keywords.matches()) {
            holders.put(match.term(), match.holders());
        }
        float total = 0;
        float rarities = 0;
        for (Word word : query.words()) {
            float rarity = (float) Math.log((view.size() + PRIOR_TEXTS) / (1.0 + holders.getOrDefault(word.term(), 1)));
            weights.put(word.term(), rarity * importance(word));
            total += rarity * importance(word);
            rarities += rarity;
        }
        this.totalWeight = total;
        this.usualWeight = rarities / Math.max(1, weights.size());
    }

    /** Returns hits whose items are positions in the corpus. */
    List<Hit<Integer>> best(int limit, Optional<Closeness> closeness, IntToDoubleFunction weight) throws IOException {
        Set<Integer> finalists = new HashSet<>();
        for (int position : Best.of(keywords.scores(), FINALISTS + limit, weight)) {
            finalists.add(position);
        }
        if (closeness.isPresent()) {
            float[] cosines = new float[view.size()];
            for (int position : closeness.get().candidates(CANDIDATES + limit, weight)) {
                cosines[position] = closeness.get().asTwin(position);
            }
            for (int position : Best.of(cosines, FINALISTS + limit, weight)) {
                finalists.add(position);
            }
        }
        for (int position : finalists) {
            view.expectText(position);
            closeness.ifPresent(known -> known.expect(position));
        }
        float[] scores = new float[view.size()];
        for (int position : finalists) {
            scores[position] = score(position, closeness);
        }
        List<Hit<Integer>> hits = new ArrayList<>();
        for (int position : Best.of(scores, limit, weight)) {
            hits.add(new Hit<>(
                    position, scores[position], Excerpt.start(view.doc(position).text())));
        }
        return hits;
    }

    /** Returns 1 or more for a similar text, else 0. */
    private float score(int position, Optional<Closeness> closeness) throws IOException {
        float overlap = overlap(position);
        float score = closeness.isPresent() && closeness.get().knows(position)
                ? (closeness.get().asTwin(position) + overlap) / BY_BOTH
                : overlap / BY_WORDS_ALONE;
        return score >= 1 ? score : 0;
    }

    /** Returns the weighted share of words in common, from 0 to 1. */
    private float overlap(int position) throws IOException {
        float shared = 0;
        float own = 0;
        for (Word word : Query.of(view.doc(position).text(), splitter).words()) {
            Float weight = weights.get(word.term());
            shared += weight == null ? 0 : weight;
            own += weight == null ? usualWeight * importance(word) : weight;
        }
        return shared == 0 ? 0 : shared / (float) Math.sqrt(own * totalWeight);
    }

    private static float importance(Word word) {
        return COMMON.contains(word.term()) ? COMMON_WEIGHT : 1;
    }
}
