package dev.repomem.search;

import java.io.IOException;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds what may have been meant by a word that no entry holds: the words one slip away, and those that it begins.
 *
 * <p>A slip is made in the word as typed, while the index holds stems: "configuraton" is four edits from "configur". So
 * each correction is spelled out, stemmed and looked up, where Lucene's fuzzy query would compare stems.
 */
final class Typos {
    private static final int SHORTEST = 4;
    private static final int LONGEST = 32;
    private static final int MOST_COMPLETIONS = 4;

    private Typos() {}

    /** Returns terms of the index, some of which may be in hidden documents only. */
    static SortedSet<String> alternatives(Word word, View view, Words splitter) throws IOException {
        SortedSet<String> found = new TreeSet<>();
        String spelling = word.spelling();
        if (spelling.length() < SHORTEST || spelling.length() > LONGEST || !isLetters(spelling)) {
            return found;
        }
        NavigableSet<String> corrections = corrections(spelling, splitter);
        for (Segment segment : view.segments()) {
            found.addAll(segment.among(corrections));
            found.addAll(segment.startingWith(spelling, MOST_COMPLETIONS));
        }
        return found;
    }

    private static boolean isLetters(String spelling) {
        for (int i = 0; i < spelling.length(); i++) {
            if (!Character.isLowerCase(spelling.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** The first letter stays: it is seldom wrong, and changing it mostly makes another word. */
    private static NavigableSet<String> corrections(String word, Words splitter) {
        NavigableSet<String> terms = new TreeSet<>();
        String alphabet = alphabet(word);
        for (int i = 1; i <= word.length(); i++) {
            String before = word.substring(0, i);
            String rest = word.substring(i);
            String after = rest.isEmpty() ? "" : rest.substring(1);
            boolean longEnough = word.length() > SHORTEST;
            if (longEnough) {
                terms.add(splitter.stem(before + after));
            }
            if (!after.isEmpty()) {
                terms.add(splitter.stem(before + after.charAt(0) + rest.charAt(0) + after.substring(1)));
            }
            for (int letter = 0; letter < alphabet.length(); letter++) {
                terms.add(splitter.stem(before + alphabet.charAt(letter) + rest));
                if (longEnough && !rest.isEmpty()) {
                    terms.add(splitter.stem(before + alphabet.charAt(letter) + after));
                }
            }
        }
        return terms;
    }

    private static String alphabet(String word) {
        return switch (Character.UnicodeScript.of(word.charAt(0))) {
            case CYRILLIC -> "абвгдежзиклмнопрстуфхцчшщъыьэюяєі";
            case GREEK -> "αβγδεζηθικλμνξοπρστυφχψω";
            default -> "abcdefghijklmnopqrstuvwxyz";
        };
    }
}
