package dev.repomem.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The BM25 score of every document in a view. It is summed here, from the postings, because Lucene's searcher
 * would count hidden documents in its statistics and would not see the overlay, and PostgreSQL has no BM25.
 */
final class KeywordScores {
    private static final float K1 = 1.2f;
    private static final float B = 0.75f;
    /** The parts of a whole have been counted already. */
    private static final float WHOLE_WEIGHT = 0.5f;

    private static final float TYPO_WEIGHT = 0.6f;
    private static final int MOST_TYPOS = 3;
    private static final int MOST_HOLDERS_OF_RARE_WORD = 1_000;
    /** With this many known words a query finds its entry anyway, and a correction costs as much as the rest of it. */
    private static final int ENOUGH_WORDS = 5;

    private final View view;
    private final float[] scores;
    private final Frequencies frequencies = new Frequencies();
    private final List<Match> matches = new ArrayList<>();
    private final Set<String> scored = new HashSet<>();
    private final List<Word> unknown = new ArrayList<>();
    private float ceiling;
    private int @Nullable [] rarestHolders;

    /** A term that some documents hold, and what it is worth. */
    record Match(String term, int holders, float weight) {}

    private KeywordScores(View view) {
        this.view = view;
        this.scores = new float[view.size()];
    }

    /** Scores the words of a query as they stand. */
    static KeywordScores exact(View view, Query query) throws IOException {
        view.expectWords(query.words());
        KeywordScores scores = new KeywordScores(view);
        for (Word word : query.words()) {
            float boost = boost(word);
            int holders = scores.add(word.term(), boost);
            scores.ceiling += boost * scores.rarity(Math.max(1, holders));
            if (holders == 0) {
                scores.unknown.add(word);
            }
            if (word.role() == Word.Role.PART
                    && (scores.rarestHolders == null || holders < scores.rarestHolders.length)) {
                scores.rarestHolders = scores.frequencies.positions();
            }
        }
        return scores;
    }

    /** Scores only the words that few documents hold, which is enough to find a long text's look-alikes. */
    static KeywordScores ofRareWords(View view, Query query) throws IOException {
        view.expectWords(query.words());
        KeywordScores scores = new KeywordScores(view);
        for (Word word : query.words()) {
            int holders = view.roughHolders(word.term());
            if (holders <= MOST_HOLDERS_OF_RARE_WORD) {
                scores.add(word.term(), boost(word));
            } else {
                scores.matches.add(new Match(word.term(), holders, 0));
            }
        }
        return scores;
    }

    /** Also scores the query written as one identifier, and corrections of its unknown words. */
    static KeywordScores lenient(View view, Query query, Words splitter) throws IOException {
        view.expectWords(query.joined());
        KeywordScores scores = exact(view, query);
        for (Word word : query.joined()) {
            scores.add(word.term(), 1);
        }
        int known = query.words().size() - scores.unknown.size();
        for (Word word :
                scores.unknown.subList(0, known >= ENOUGH_WORDS ? 0 : Math.min(scores.unknown.size(), MOST_TYPOS))) {
            for (String term : Typos.alternatives(word, view, splitter)) {
                scores.add(term, TYPO_WEIGHT);
            }
        }
        return scores;
    }

    /** Returns the scores by position; zero where no term matches. */
    float[] scores() {
        return scores;
    }

    /** Returns the scores of only those documents that hold the query's rarest word, as a verbatim match must. */
    float[] scoresWithRarestWord() {
        if (rarestHolders == null) {
            return scores;
        }
        float[] few = new float[scores.length];
        for (int position : rarestHolders) {
            few[position] = scores[position];
        }
        return few;
    }

    /** Returns the score that a document approaches by holding every word of the query many times. */
    float ceiling() {
        return ceiling;
    }

    List<Match> matches() {
        return matches;
    }

    private static float boost(Word word) {
        return word.role() == Word.Role.WHOLE ? WHOLE_WEIGHT : 1;
    }

    /** Scores a term, unless that has been done, and returns for how many documents. */
    private int add(String term, float boost) throws IOException {
        frequencies.clear();
        if (scored.add(term)) {
            view.postings(term, frequencies);
        }
        int holders = frequencies.size();
        float weight = boost * rarity(holders);
        float perLength = K1 * B / view.averageLength();
        for (int i = 0; i < holders; i++) {
            int position = frequencies.position(i);
            int count = frequencies.count(i);
            scores[position] += weight * count / (count + K1 * (1 - B) + perLength * view.length(position));
        }
        if (holders > 0) {
            matches.add(new Match(term, holders, weight));
        }
        return holders;
    }

    float rarity(int holders) {
        return (float) Math.log(1 + (view.size() - holders + 0.5) / (holders + 0.5));
    }
}
