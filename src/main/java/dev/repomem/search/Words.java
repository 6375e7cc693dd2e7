package dev.repomem.search;

import dev.repomem.search.Word.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Splits entries and queries into terms. Not thread-safe.
 *
 * <table>
 *   <caption>Terms, before stemming</caption>
 *   <tr><td>{@code maxPoolSize}, {@code MAX_POOL_SIZE}<td>max, pool, size, maxpoolsize
 *   <tr><td>{@code src/main.py}<td>src, main, srcmain, py, mainpy
 *   <tr><td>{@code C++}<td>c, c++
 *   <tr><td>数据库<td>数, 据, 数据, 库, 据库
 * </table>
 *
 * <p>A change to the terms needs a new {@link DiskIndex#FORMAT}.
 */
final class Words {
    private static final int LONGEST_TERM = 64;
    private static final int REMEMBERED_WORDS = 8192;
    private static final String CONNECTORS = "./\\-:@";
    private static final Set<String> STOP_WORDS = Set.of(("a am an and any are as at be been being but by can could d"
                    + " did didn do does doesn don for from had has have he her him his how i if in into is isn it"
                    + " its ll m me my of on or our re s she should so such t than that the their them then there"
                    + " these they this those to ve was we were what when where which who why will with would you your")
            .split(" ", -1));

    private final EnglishStemmer stemmer = new EnglishStemmer();
    private final Map<String, Word> remembered = new HashMap<>();

    /** Returns the terms of a {@linkplain Folding#compose composed} text in order, without stop words. */
    List<Word> of(String text) {
        Scan scan = new Scan(text);
        for (int at = 0; at < text.length(); ) {
            at = scan.from(at);
        }
        return scan.words;
    }

    /** Returns the term for a folded word. */
    String stem(String spelling) {
        String word = Folding.spellOut(cut(spelling));
        stemmer.setCurrent(word);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    static boolean isStopWord(String spelling) {
        return STOP_WORDS.contains(spelling);
    }

    private static String cut(String spelling) {
        if (spelling.length() <= LONGEST_TERM) {
            return spelling;
        }
        boolean splitsPair = Character.isLowSurrogate(spelling.charAt(LONGEST_TERM));
        return spelling.substring(0, splitsPair ? LONGEST_TERM - 1 : LONGEST_TERM);
    }

    private static boolean isUnspaced(int c) {
        if (c < 0xE00) {
            return false;
        }
        return switch (Character.UnicodeScript.of(c)) {
            case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
            default -> c == 'ー';
        };
    }

    private static boolean isInWord(int c) {
        if (c < 0x80) {
            return (c >= 'a' && c <= 'z') || isDigit(c) || c == '_';
        }
        int type = Character.getType(c);
        boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
        return (Character.isLetterOrDigit(c) || mark) && !isUnspaced(c);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private final class Scan {
        private final String text;
        private final String folded;
        private final List<Word> words = new ArrayList<>();
        private String previous = "";
        private int previousEnd = -2;

        Scan(String text) {
            this.text = text;
            this.folded = Folding.fold(text);
        }

        /** Takes whatever starts at an offset, and returns where it ends. */
        int from(int start) {
            int c = folded.codePointAt(start);
            if (isInWord(c)) {
                return identifier(start);
            }
            return isUnspaced(c) ? characters(start) : start + Character.charCount(c);
        }

        private int identifier(int start) {
            int parts = 0;
            int partStart = start;
            int end = start;
            while (end < folded.length() && isInWord(folded.codePointAt(end))) {
                int c = folded.codePointAt(end);
                if (c == '_' || (end > partStart && startsPart(end))) {
                    parts += addPart(partStart, end);
                    partStart = c == '_' ? end + 1 : end;
                }
                end += Character.charCount(c);
            }
            parts += addPart(partStart, end);
            String whole = cut(folded.substring(start, end).replace("_", ""));
            if (parts > 1) {
                add(whole, Role.WHOLE);
            }
            if (parts > 0) {
                if (start == previousEnd + 1 && CONNECTORS.indexOf(folded.charAt(previousEnd)) >= 0) {
                    add(previous + whole, Role.WHOLE);
                }
                if (folded.startsWith("++", end) || folded.startsWith("#", end)) {
                    add(whole + (folded.charAt(end) == '#' ? "#" : "++"), Role.WHOLE);
                }
                previous = whole;
                previousEnd = end;
            }
            return end;
        }

        /** Tells whether a part starts here, as in {@code pool|Size}, {@code HTTP|Server} and {@code sha|256}. */
        private boolean startsPart(int at) {
            if (isDigit(folded.charAt(at)) != isDigit(folded.charAt(at - 1))) {
                return true;
            }
            if (text.charAt(at) == folded.charAt(at) || !Character.isUpperCase(text.charAt(at))) {
                return false;
            }
            boolean plural = text.startsWith("s", at + 1) && !isLowerCaseAt(at + 2);
            return isLowerCaseAt(at - 1) || (isLowerCaseAt(at + 1) && !plural);
        }

        private boolean isLowerCaseAt(int at) {
            return at < text.length() && Character.isLowerCase(text.charAt(at));
        }

        private int addPart(int start, int end) {
            if (start == end) {
                return 0;
            }
            add(folded.substring(start, end), Role.PART);
            return 1;
        }

        private void add(String uncut, Role role) {
            String spelling = cut(uncut);
            Word word = remembered.get(spelling);
            if (word == null) {
                if (remembered.size() == REMEMBERED_WORDS) {
                    remembered.clear();
                }
                word = new Word(spelling, isStopWord(spelling) ? "" : stem(spelling), Role.PART);
                remembered.put(spelling, word);
            }
            if (!word.term().isEmpty()) {
                words.add(role == Role.PART ? word : new Word(spelling, word.term(), role));
            }
        }

        private int characters(int start) {
            String before = "";
            int end = start;
            while (end < folded.length() && isUnspaced(folded.codePointAt(end))) {
                String character = Character.toString(folded.codePointAt(end));
                words.add(new Word(character, character, Role.CHARACTER));
                if (!before.isEmpty()) {
                    String pair = before + character;
                    words.add(new Word(pair, pair, Role.WHOLE));
                }
                before = character;
                end += character.length();
            }
            return end;
        }
    }
}
