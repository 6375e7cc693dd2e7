package dev.repomem.recall;

import dev.repomem.entry.Kind;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.search.Bar;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the entries about an error: those that quote it, or failing that a solution that is close in meaning. */
final class Solutions {
    private static final int MOST = 2;
    private static final int CANDIDATES = 5;
    private static final int LINES_FOR_MEANING = 2;

    /** The worth of a run of words that counts as a quotation. A stock word adds one, and a telling word two. */
    private static final int QUOTED = 5;

    /** A run this long is a quotation even without a telling word. */
    private static final int LONG_RUN = 8;

    /** Words that unrelated errors share. */
    private static final Set<String> STOCK = Set.of(("# a access after an and are as at be because been build but by"
                    + " call can cannot caused code command compilation connect connection could denied did directory"
                    + " do does during err exist exit exited expected fail failed failure failures fatal file files"
                    + " find for found from has have in invalid is it last line load log missing module more most must"
                    + " name named no not npm of on open or out package permission please read recent refused resolve"
                    + " run see status such symbol t test tests that the this timed to traceback type unable undefined"
                    + " unexpected unknown was when while with you")
            .split(" ", -1));

    private Solutions() {}

    static List<Note> to(List<String> errorLines, Memory memory, Library library) throws IOException {
        Map<Card, Note> read = new HashMap<>();
        Map<Note, Integer> worths = new LinkedHashMap<>();
        for (String line : errorLines) {
            List<String> words = wordsOf(line);
            for (Card card : memory.relevant(
                    line, Bar.ANY_WORD, library, other -> LiteIndex.isMember(other, library), CANDIDATES)) {
                if (!read.containsKey(card)) {
                    Note.of(List.of(card), memory, library).forEach(note -> read.put(card, note));
                }
                Note note = read.get(card);
                int worth = note == null ? 0 : quoted(words, wordsOf(card.headline() + "\n" + note.body()));
                if (note != null && worth > 0) {
                    worths.merge(note, worth, Math::max);
                }
            }
        }
        if (worths.isEmpty()) {
            String error = String.join("\n", errorLines.subList(0, Math.min(errorLines.size(), LINES_FOR_MEANING)));
            List<Card> close = memory.relevant(
                    error,
                    Bar.UNASKED,
                    library,
                    card -> (card.kind() == Kind.SOLUTION || card.kind() == Kind.LESSON)
                            && LiteIndex.isMember(card, library),
                    1);
            // Errors of one form are close in meaning, even if they are about different things.
            List<String> telling = wordsOf(error).stream()
                    .filter(word -> isTelling(shape(word), word, word))
                    .toList();
            return Note.of(close, memory, library).stream()
                    .filter(note -> !Collections.disjoint(telling, wordsOf(note.pointer() + "\n" + note.body())))
                    .toList();
        }
        return worths.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MOST)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns the worth of the best run of a line's words that a text quotes, or 0. Numbers may differ. */
    private static int quoted(List<String> line, List<String> text) {
        List<String> shapes = line.stream().map(Solutions::shape).toList();
        int[] lengths = new int[line.size() + 1];
        int[] worths = new int[line.size() + 1];
        int best = 0;
        for (String word : text) {
            String shape = shape(word);
            for (int i = line.size(); i > 0; i--) {
                boolean same = shape.equals(shapes.get(i - 1));
                lengths[i] = same ? lengths[i - 1] + 1 : 0;
                worths[i] = same ? worths[i - 1] + (isTelling(shape, word, line.get(i - 1)) ? 2 : 1) : 0;
                boolean counts = (worths[i] >= QUOTED && worths[i] > lengths[i]) || lengths[i] >= LONG_RUN;
                best = counts ? Math.max(best, worths[i]) : best;
            }
        }
        return best;
    }

    private static boolean isTelling(String shape, String word, String other) {
        if (shape.equals("#")) {
            return word.length() > 2 && word.equals(other);
        }
        return !STOCK.contains(shape) && !shape.endsWith("error") && !shape.endsWith("exception");
    }

    private static String shape(String word) {
        return Character.isDigit(word.charAt(0)) ? "#" : word;
    }

    /** A path or a dotted name is one word, and only its last part counts. */
    private static List<String> wordsOf(String text) {
        List<String> words = new ArrayList<>();
        String lower = text.toLowerCase(Locale.ROOT) + " ";
        int start = 0;
        for (int i = 0; i < lower.length(); i++) {
            char c = lower.charAt(i);
            if (!Character.isLetterOrDigit(c) && c != '_') {
                boolean joins = (c == '/' || c == '.' || c == '\\') && Character.isLetter(lower.charAt(i + 1));
                if (i > start && !joins) {
                    words.add(lower.substring(start, i));
                }
                start = i + 1;
            }
        }
        return words;
    }
}
