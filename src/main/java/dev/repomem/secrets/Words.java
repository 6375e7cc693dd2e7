package dev.repomem.secrets;

import java.util.Arrays;

/** Looks up what a word means to the detector, in any letter case and without copying it. See {@link WordTable}. */
final class Words {
    static final int PASSWORD = 1;
    static final int PIN = 1 << 1;
    static final int TOKEN = 1 << 2;
    static final int SECRET = 1 << 3;
    static final int KEY = 1 << 4;
    static final int LOGIN = 1 << 5;
    static final int COOKIE = 1 << 6;
    static final int PARAMETER = 1 << 7;
    static final int SCHEME = 1 << 8;
    static final int TELLING = (1 << 9) - 1;

    static final int CREDENTIAL = PASSWORD | TOKEN | SECRET | KEY;

    static final int AMBIGUOUS = 1 << 9;
    static final int PRIVATE = 1 << 10;
    static final int PUBLIC = 1 << 11;
    static final int ABOUT = 1 << 12;
    static final int LABEL = 1 << 13;
    static final int LINK = 1 << 14;
    static final int FILLER = 1 << 15;
    static final int PREPOSITION = 1 << 16;
    static final int CLAUSE = 1 << 17;
    static final int CHANGE = 1 << 18;
    static final int PRONOUN = 1 << 19;
    static final int ARTICLE = 1 << 20;
    static final int STAND_IN = 1 << 21;
    static final int TERM = 1 << 22;
    static final int COMMON = 1 << 23;
    static final int ID_PREFIX = 1 << 24;
    static final int TOKEN_PREFIX = 1 << 25;
    static final int FILE_TYPE = 1 << 26;
    static final int PROGRAM = 1 << 27;
    static final int DEFAULT = 1 << 28;
    static final int UNLOCKING = 1 << 29;
    static final int ENTER = 1 << 30;
    static final int ACCESS = 1 << 31;

    /** The roles of words that talk is made of, and that nobody takes for a password. */
    static final int ORDINARY =
            ~(ID_PREFIX | TOKEN_PREFIX | FILE_TYPE | AMBIGUOUS | PROGRAM | DEFAULT | PRIVATE | PUBLIC | ACCESS);

    static final String[] UNSPACED = WordTable.UNSPACED_PASSWORD.split(" ", -1);

    private static final String[] GLUED = WordTable.GLUED.split(" ", -1);
    private static final int LONGEST = 24;
    private static final int SLOTS = 4096;

    // An open hash table of offsets into one array: a hook would notice the making of a thousand strings.
    private static final int[] STARTS = new int[SLOTS];
    private static final int[] LENGTHS = new int[SLOTS];
    private static final int[] ROLES = new int[SLOTS];
    private static final char[] LETTERS;

    static {
        StringBuilder all = new StringBuilder();
        for (WordTable.Row row : WordTable.ROWS) {
            all.append(row.words()).append(' ');
        }
        LETTERS = all.toString().toCharArray();
        int offset = 0;
        for (WordTable.Row row : WordTable.ROWS) {
            int end = offset + row.words().length() + 1;
            load(row.role(), offset, end);
            offset = end;
        }
    }

    private Words() {}

    private static void load(int role, int from, int to) {
        char[] letters = LETTERS;
        int start = from;
        int hash = 0;
        for (int i = from; i < to; i++) {
            char c = letters[i];
            if (c > ' ') {
                hash = hash * 31 + c;
                continue;
            }
            if (i > start) {
                int slot = firstSlot(hash);
                while (ROLES[slot] != 0
                        && !Arrays.equals(letters, start, i, letters, STARTS[slot], STARTS[slot] + LENGTHS[slot])) {
                    slot = (slot + 1) % SLOTS;
                }
                STARTS[slot] = start;
                LENGTHS[slot] = i - start;
                ROLES[slot] |= role;
            }
            start = i + 1;
            hash = 0;
        }
    }

    /** Returns the roles of the word in a range as a bit set, which is empty for an unknown word. */
    static int roles(Text text, int start, int end) {
        int length = end - start;
        if (length <= 0 || length > LONGEST) {
            return 0;
        }
        int roles = exactly(text, start, end);
        if (roles == 0 && length > 5) {
            char last = lower(text.at(end - 1));
            for (String ending : GLUED) {
                int from = end - ending.length();
                if (ending.charAt(ending.length() - 1) == last && from > start && is(text, from, end, ending)) {
                    return exactly(text, from, end) & TELLING;
                }
            }
        }
        return roles;
    }

    /** Tells whether a range holds the given lower-case word, in any case. */
    static boolean is(Text text, int start, int end, String word) {
        if (end - start != word.length()) {
            return false;
        }
        for (int i = start; i < end; i++) {
            if (lower(text.at(i)) != word.charAt(i - start)) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether a range holds one of the lower-case words of a list that has white space between them. */
    static boolean isIn(Text text, int start, int end, String list) {
        char first = lower(text.at(start));
        for (int at = list.indexOf(first); at >= 0 && start < end; at = list.indexOf(first, at + 1)) {
            int after = at + end - start;
            boolean whole = (at == 0 || list.charAt(at - 1) <= ' ')
                    && (after == list.length() || (after < list.length() && list.charAt(after) <= ' '));
            if (whole && is(text, start, end, list.substring(at, after))) {
                return true;
            }
        }
        return false;
    }

    /** Returns where the word that starts here ends within an identifier such as {@code dbAPIKey2}. */
    static int partEnd(Text text, int start, int limit) {
        int i = start + 1;
        if (i < limit && Text.isUpper(text.at(start)) && Text.isUpper(text.at(i))) {
            while (i < limit && Text.isUpper(text.at(i))) {
                i++;
            }
            return i < limit && Text.isLower(text.at(i)) ? i - 1 : i;
        }
        while (i < limit && Text.isLetter(text.at(i)) && !Text.isUpper(text.at(i))) {
            i++;
        }
        return i;
    }

    private static int exactly(Text text, int start, int end) {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = hash * 31 + lower(text.at(i));
        }
        for (int slot = firstSlot(hash); ROLES[slot] != 0; slot = (slot + 1) % SLOTS) {
            if (LENGTHS[slot] == end - start && holds(slot, text, start)) {
                return ROLES[slot];
            }
        }
        return 0;
    }

    private static boolean holds(int slot, Text text, int start) {
        for (int i = 0; i < LENGTHS[slot]; i++) {
            if (LETTERS[STARTS[slot] + i] != lower(text.at(start + i))) {
                return false;
            }
        }
        return true;
    }

    private static int firstSlot(int hash) {
        return ((hash * 0x9E3779B9) >>> 16) % SLOTS;
    }

    private static char lower(char c) {
        if (c < 0x80) {
            return Text.isUpper(c) ? (char) (c + 32) : c;
        }
        return Character.toLowerCase(c);
    }
}
