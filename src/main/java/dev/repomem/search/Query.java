package dev.repomem.search;

import dev.repomem.search.Word.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was asked, as plain text: no character has a special meaning.
 *
 * @param words the distinct terms to score
 * @param joined terms for neighbouring words written as one, as an identifier would have them
 */
record Query(String text, List<Word> words, List<Word> joined, WordPairs pairs, Phrase phrase) {
    static final int LONGEST = 1000;

    private static final int MOST_JOINED = 8;

    static Query of(String asked, Words splitter) {
        String stripped = asked.strip();
        String text = Folding.compose(stripped.substring(0, Math.min(stripped.length(), LONGEST)));
        List<Word> all = splitter.of(text);
        Map<String, Word> distinct = new LinkedHashMap<>();
        for (int i = 0; i < all.size(); i++) {
            if (!isInPair(all, i)) {
                distinct.putIfAbsent(all.get(i).term(), all.get(i));
            }
        }
        List<Word> joined = new ArrayList<>();
        String[] spaced = Folding.fold(text).split(" ", MOST_JOINED + 1);
        if (spaced.length > 1 && spaced.length <= MOST_JOINED) {
            String spelling = String.join("", spaced);
            joined.add(new Word(spelling, splitter.stem(spelling), Role.WHOLE));
        }
        return new Query(text, List.copyOf(distinct.values()), joined, WordPairs.of(all), new Phrase(text));
    }

    /** A single character says little, so it is scored only where it stands alone. */
    private static boolean isInPair(List<Word> words, int at) {
        if (words.get(at).role() != Role.CHARACTER) {
            return false;
        }
        for (int i = at + 1; i <= at + 2 && i < words.size(); i++) {
            if (words.get(i).role() == Role.WHOLE
                    && words.get(i).term().contains(words.get(at).term())) {
                return true;
            }
        }
        return false;
    }
}
