package dev.repomem.secrets;

/** Finds {@code prefix_body} tokens of vendors that have no row in {@link TokenTable}. Objects' ids look the same. */
final class UnknownTokens {
    private static final int HARMLESS = Words.ID_PREFIX | Words.LABEL | Words.PUBLIC;

    private UnknownTokens() {}

    /** Reports a name if it is such a token, and returns the token's end, or -1 if it is none. */
    static int read(Text text, int start, int end, Findings findings) {
        boolean file = text.at(end) == '.' && Text.isLetter(text.at(end + 1));
        if (end - start < 24 || text.isOneOf(start - 1, "/.@#+") || text.at(end) == '/' || file) {
            return -1;
        }
        int body = start;
        int roles = 0;
        for (int words = 0; words < 3; words++) {
            int wordEnd = Alphabet.ALNUM.skip(text, body, body + 11);
            if (wordEnd == body || !text.isOneOf(wordEnd, "_-") || !isPrefix(text, body, wordEnd)) {
                break;
            }
            int wordRoles = Words.roles(text, body, text.skipLetters(body, 11));
            roles |= words == 0 ? wordRoles : wordRoles & ~(Words.ID_PREFIX | Words.TERM);
            body = wordEnd + 1;
        }
        if (body < start + 3 || (roles & HARMLESS) != 0) {
            return -1;
        }
        Value value = Value.between(text, body, Math.min(end, body + Value.JUDGED));
        boolean accepted = (roles & Words.TOKEN_PREFIX) != 0
                ? (value.isScrambled() && value.length() >= 20) || (value.shape() == Shape.HEX && value.length() >= 32)
                : (roles & Words.TERM) == 0 && isTooLongForAnId(text, start, value, roles);
        if (!accepted || Name.isLabelled(text, start)) {
            return -1;
        }
        int padded = text.skip(end, "=", 2);
        findings.add(Findings.TOKEN, start, padded);
        return padded;
    }

    private static boolean isTooLongForAnId(Text text, int start, Value body, int prefixRoles) {
        boolean underscore = text.at(body.start() - 1) == '_';
        if (body.shape() != Shape.HEX) {
            return body.isScrambled() && body.length() >= (underscore ? 30 : 32);
        }
        // Builds and images are tagged with a word and a digest.
        boolean mark = isMark(text, start, body, prefixRoles);
        boolean tag = text.at(start - 1) == ':' || (body.length() == 40 && !underscore);
        return body.length() >= (mark && !tag ? 32 : 48) && (underscore || mark);
    }

    /** A vendor's mark is a few letters that spell nothing. */
    private static boolean isMark(Text text, int start, Value body, int prefixRoles) {
        return prefixRoles == 0 && body.start() - start <= 5 && Spelling.of(text, start, body.start()).readable == 0;
    }

    private static boolean isPrefix(Text text, int start, int end) {
        boolean upper = Text.isUpper(text.at(start));
        for (int i = start; i < end; i++) {
            char c = text.at(i);
            if (Text.isDigit(c) ? i == start : Text.isUpper(c) != upper) {
                return false;
            }
        }
        return true;
    }
}
