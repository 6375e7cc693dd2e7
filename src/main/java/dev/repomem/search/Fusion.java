package dev.repomem.search;

import java.util.function.IntToDoubleFunction;

/**
 * Adds what the words say to what the meaning says. The scores keep the scale of a cosine, so that a low one means
 * "unrelated", which scaling by the best hit or fusing by rank would hide.
 */
final class Fusion {
    private static final int CANDIDATES = 300;
    private static final float KEYWORD_WEIGHT = 0.32f;
    /** A score below this is no hit, unless the words speak for it. */
    private static final float FLOOR = 0.2f;
    /** The share of a query's words that keeps a hit whatever the model thinks; it knows little but English. */
    private static final float TELLING_SHARE = 0.15f;

    private static final float CONVINCING_CLOSENESS = 0.36f;
    private static final float CONVINCING_SHARE = 0.35f;

    private final KeywordScores keywords;
    private final Closeness closeness;
    private final float[] scores;
    private final float keywordScale;

    Fusion(KeywordScores keywords, Closeness closeness, IntToDoubleFunction weight, int limit) {
        this.keywords = keywords;
        this.closeness = closeness;
        this.scores = new float[keywords.scores().length];
        int[] byWords = Best.of(keywords.scores(), CANDIDATES / 2 + limit, weight);
        // Between the best score and the best possible one: the best of a poor lot must not count as a full match.
        float best = byWords.length == 0 ? 0 : keywords.scores()[byWords[0]];
        this.keywordScale = best == 0 ? 0 : KEYWORD_WEIGHT / (float) Math.sqrt(best * keywords.ceiling());
        int[] byMeaning = closeness.candidates(CANDIDATES + limit, weight);
        closeness.expect(byWords);
        for (int position : byWords) {
            add(position);
        }
        for (int position : byMeaning) {
            if (scores[position] == 0) {
                add(position);
            }
        }
    }

    /** Returns the scores by position; zero for what is no hit. */
    float[] scores() {
        return scores;
    }

    float score(int position) {
        // A text that has no vectors yet is given the benefit of its words.
        float meaning = closeness.knows(position) ? closeness.asAnswer(position) : share(position);
        return meaning + keywordScale * keywords.scores()[position];
    }

    boolean isConvincing(int position) {
        return share(position) >= CONVINCING_SHARE
                || (closeness.knows(position) && closeness.asAnswer(position) >= CONVINCING_CLOSENESS);
    }

    private void add(int position) {
        float score = score(position);
        scores[position] = score >= FLOOR || share(position) >= TELLING_SHARE ? score : 0;
    }

    private float share(int position) {
        return keywords.scores()[position] / keywords.ceiling();
    }
}
