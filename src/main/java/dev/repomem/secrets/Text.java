package dev.repomem.secrets;

/** The text of one pass. Offsets outside it read as line ends, so that rules need no checks of their own. */
final class Text {
    /** Stands for a value that is already masked. No value reaches across it. */
    static final char MARK = '\uFFFC';

    private final CharSequence chars;
    private final int length;
    private int knownWordStart = -1;
    private int knownWordEnd = -1;

    Text(CharSequence chars) {
        this.chars = chars;
        this.length = chars.length();
    }

    int length() {
        return length;
    }

    char at(int offset) {
        return offset >= 0 && offset < length ? chars.charAt(offset) : '\n';
    }

    String slice(int start, int end) {
        return chars.subSequence(start, end).toString();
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
        return choices.indexOf(at(offset)) >= 0;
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
        return skip(offset, " \t\u00A0", 48);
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
        return c == '\n' || c == '\r' || (c == '\\' && at(offset + 1) == 'n');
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
            case '\\' -> isOneOf(offset + 1, "nr\"\n");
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
