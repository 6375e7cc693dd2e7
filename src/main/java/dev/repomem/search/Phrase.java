package dev.repomem.search;

import java.util.ArrayList;
import java.util.List;

/** Finds a query verbatim: letter for letter, punctuation included, apart from what {@link Folding} ignores. */
final class Phrase {
    private static final String QUOTES = "\"'`";

    /** The runs of characters between white space. */
    private final List<String> pieces = new ArrayList<>();

    Phrase(String query) {
        for (String piece : unquoted(Folding.fold(query).strip()).split(" ", -1)) {
            if (!piece.isEmpty()) {
                pieces.add(piece);
            }
        }
    }

    boolean isEmpty() {
        return pieces.isEmpty();
    }

    /** Returns where the phrase first starts at or after an offset, or -1. It never starts or ends inside a word. */
    int find(String text, String folded, int from) {
        if (pieces.isEmpty()) {
            return -1;
        }
        for (int at = folded.indexOf(pieces.get(0), from); at >= 0; at = folded.indexOf(pieces.get(0), at + 1)) {
            if (!isInsideWord(text, at) && continuesAt(text, folded, at)) {
                return at;
            }
        }
        return -1;
    }

    /** The parts of an identifier count as words, and so does each character of a script without letter case. */
    static boolean isInsideWord(String text, int at) {
        if (at == 0 || at == text.length()) {
            return false;
        }
        char before = text.charAt(at - 1);
        char after = text.charAt(at);
        if (Character.isUpperCase(before) && Character.isUpperCase(after)) {
            return at + 1 == text.length() || !Character.isLowerCase(text.charAt(at + 1));
        }
        return (Character.isLowerCase(after) && (Character.isLowerCase(before) || Character.isUpperCase(before)))
                || (Character.isDigit(before) && Character.isDigit(after));
    }

    private boolean continuesAt(String text, String folded, int start) {
        int at = start + pieces.get(0).length();
        for (int i = 1; i < pieces.size(); i++) {
            // Words may also be joined as an identifier joins them.
            at += folded.startsWith("_", at) && !pieces.get(i).startsWith("_") ? 1 : 0;
            while (at < folded.length() && folded.charAt(at) == ' ') {
                at++;
            }
            if (isInsideWord(text, at) || !folded.startsWith(pieces.get(i), at)) {
                return false;
            }
            at += pieces.get(i).length();
        }
        return !isInsideWord(text, at);
    }

    /** People quote a phrase out of habit, and mean what is inside. */
    private static String unquoted(String query) {
        int last = query.length() - 1;
        boolean quoted = last >= 2 && QUOTES.indexOf(query.charAt(0)) >= 0 && query.charAt(0) == query.charAt(last);
        return quoted ? query.substring(1, last) : query;
    }
}
