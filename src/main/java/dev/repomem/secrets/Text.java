package dev.repomem.secrets;

/** The text of one pass. Offsets outside it read as line ends, so that rules need no checks of their own. */
final class Text {
    /** Stands for a value that is already masked. No value reaches across it. */
    static final char MARK = '\uFFFC';

    /** What a slice counts for, for each of its chars: whoever takes one goes through it several times. */
    private static final int READS_OF_A_SLICE = 6;

    private final char[] chars;
    private final int length;
    private long reads;
    private int knownWordStart = -1;
    private int knownWordEnd = -1;

    Text(String text) {
        chars = text.toCharArray();
        length = chars.length;
    }

    int length() {
        return length;
    }

    /** Returns how many chars have been read so far: a measure of work that is the same on every machine. */
    long reads() {
        return reads;
    }

    char at(int offset) {
        reads++;
        return offset >= 0 && offset < length ? chars[offset] : '\n';
    }

    String slice(int start, int end) {
        reads += (long) (end - start) * READS_OF_A_SLICE;
        return new String(chars, start, end - start);
    }

    boolean has(int offset, String wanted) {
        for (int i = 0; i < wanted.length(); i++) {
            if (at(offset + i) != wanted.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean isOneOf(int offset, String choices) {
        // The choices are too few for indexOf to earn its set-up.
        char c = at(offset);
        for (int i = 0; i < choices.length(); i++) {
            if (choices.charAt(i) == c) {
                return true;
            }
        }
        return false;
    }

    /** Returns the first offset of a char in a range, or -1. */
    int find(char wanted, int start, int end) {
        for (int i = start; i < end; i++) {
            if (at(i) == wanted) {
                return i;
            }
        }
        return -1;
    }

    /** Moves past at most {@code most} of the given chars. */
    int skip(int offset, String choices, int most) {
        int limit = Math.min(length, offset + most);
        int i = offset;
        while (i < limit && isOneOf(i, choices)) {
            i++;
        }
        return i;
    }

    int skipBlanks(int offset) {
        int i = offset;
        for (char c = at(i); (c == ' ' || c == '\t' || c == '\u00A0') && i < offset + 48; c = at(i)) {
            i++;
        }
        return i;
    }

    /** Moves past at most {@code most} letters. */
    int skipLetters(int offset, int most) {
        int i = offset;
        while (i < offset + most && isLetter(at(i))) {
            i++;
        }
        return i;
    }

    /** Moves back over at most {@code most} of the given chars. */
    int skipBack(int offset, String choices, int most) {
        int limit = Math.max(0, offset - most);
        int i = offset;
        while (i > limit && isOneOf(i - 1, choices)) {
            i--;
        }
        return i;
    }

    boolean isLineEnd(int offset) {
        char c = at(offset);
        return c == '\n' || c == '\r' || (c == '\\' && at(offset + 1) == 'n' && !isShare(offset));
    }

    /** Tells whether a backslash is the second of those that start the path of a Windows share. */
    private boolean isShare(int offset) {
        return at(offset - 1) == '\\' && at(offset - 2) == ' ';
    }

    /** Returns where an unquoted value ends, or {@code limit} if it goes on. */
    int wordEnd(int offset, int limit) {
        int i = offset;
        while (i < limit && !endsWord(i)) {
            i++;
        }
        return i;
    }

    /** Returns where a long unquoted value ends. Many anchors can point into one, so it is read only once. */
    int longWordEnd(int offset) {
        boolean leadsIn = offset < knownWordStart && wordEnd(offset, knownWordStart) == knownWordStart;
        if (leadsIn) {
            knownWordStart = offset;
        } else if (offset < knownWordStart || offset > knownWordEnd) {
            knownWordStart = offset;
            knownWordEnd = wordEnd(offset, length);
        }
        return knownWordEnd;
    }

    private boolean endsWord(int offset) {
        char c = at(offset);
        if (isAlphanumeric(c)) {
            return false;
        }
        return switch (c) {
            case '"', '`', '“', '”', '»', '—', '。', '，', '、', '」', '）', '\u00A0', MARK -> true;
            case '\'', '’' -> !isAlphanumeric(at(offset + 1)) || !isAlphanumeric(at(offset - 1));
            case '<' -> at(offset + 1) == '/' || has(offset, "<br");
            case '\\' -> isOneOf(offset + 1, "nr\"\n") && !isShare(offset);
            case '&', ';', ',' -> startsSetting(offset + 1) || has(offset, "&quot;");
            default -> c <= ' ';
        };
    }

    /** Tells whether the next field of a query or a connection string starts here. */
    private boolean startsSetting(int offset) {
        int i = offset;
        while (i < offset + 24 && (isLetter(at(i)) || isOneOf(i, "_-."))) {
            i++;
        }
        return i > offset && (at(i) == '=' || (at(offset - 1) == ';' && at(i) == ' ' && isSpacedName(i + 1)));
    }

    private boolean isSpacedName(int offset) {
        return at(skipLetters(offset, 16)) == '=';
    }

    static boolean isLower(char c) {
        return c >= 'a' && c <= 'z';
    }

    static boolean isUpper(char c) {
        return c >= 'A' && c <= 'Z';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isHex(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
    }

    /** Tells whether a char is an ASCII letter or digit. */
    static boolean isAlphanumeric(char c) {
        return isLower(c) || isUpper(c) || isDigit(c);
    }

    /** Tells whether a char is a letter of a script that puts spaces between its words. */
    static boolean isLetter(char c) {
        return isLower(c) || isUpper(c) || (c >= 0xC0 && c < 0x2000 && Character.isLetter(c));
    }

    static boolean isNameChar(char c) {
        return isLetter(c) || isDigit(c) || c == '_' || c == '-';
    }
}
