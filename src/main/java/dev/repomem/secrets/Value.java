package dev.repomem.secrets;

/**
 * A word or a quoted string that may be a credential, without its quotes and the sentence's punctuation.
 *
 * @param end where the part that is judged ends, which for a very long value is not its end
 * @param next where the text goes on, after any closing quote
 */
record Value(int start, int end, int next, boolean quoted) {
    /** How much of a value decides what it is. */
    static final int JUDGED = 160;

    private static final String OPENERS = "\"'`“‘«「„";
    private static final String CLOSERS = "\"'`”’»」“";

    /** Returns a value whose bounds are set by the syntax around it, as quotes would set them. */
    static Value between(int start, int end) {
        return new Value(start, end, end, true);
    }

    static Value at(Text text, int offset) {
        int start = offset;
        if (text.has(start, "**") && text.at(start + 2) != '*') {
            start += 2;
        }
        boolean escaped = text.has(start, "\\\"");
        start += escaped ? 1 : 0;
        int quote = OPENERS.indexOf(text.at(start));
        if (quote < 0) {
            return bare(text, start, start > offset);
        }
        char closer = CLOSERS.charAt(quote);
        // A quoted YAML scalar doubles its single quotes, and Python triples them.
        int open = text.skip(start, String.valueOf(text.at(start)), 3);
        if (open - start == 2 && text.at(open) <= ' ') {
            return new Value(open, open, open, true);
        }
        for (int i = open; i < open + JUDGED && text.at(i) != '\n' && text.at(i) != Text.MARK; i++) {
            if (text.at(i) == '\\' && text.at(i + 1) == closer) {
                if (escaped) {
                    return new Value(open, i, i + 2, true);
                }
                i++;
            } else if (text.at(i) == closer) {
                if (open - start == 1 && text.at(i + 1) == closer && Text.isAlphanumeric(text.at(i + 2))) {
                    i++;
                } else {
                    return new Value(open, i, text.skip(i, String.valueOf(closer), open - start), true);
                }
            }
        }
        return bare(text, open, false);
    }

    private static Value bare(Text text, int start, boolean bold) {
        int next = text.wordEnd(start, start + JUDGED);
        return new Value(start, next == start + JUDGED ? next : trim(text, start, next, bold), next, false);
    }

    private static int trim(Text text, int start, int wordEnd, boolean bold) {
        int end = wordEnd;
        while (end > start && wordEnd - end < 8) {
            char last = text.at(end - 1);
            int closer = ")]}>".indexOf(last);
            boolean stray = closer >= 0 && text.find("([{<".charAt(closer), start, end) < 0;
            if (text.has(end - 3, "...")) {
                break;
            } else if (stray || ".,;:|".indexOf(last) >= 0 || (last == '/' && text.at(end) == '>')) {
                end--;
            } else if (end - start > 2 && text.has(end - 2, "**") && (bold || text.at(end - 3) != '*')) {
                end -= 2;
            } else {
                break;
            }
        }
        return end;
    }

    /** Returns the value's real end, however far away that is. */
    int wholeEnd(Text text) {
        if (quoted || end < next || text.wordEnd(end, end + 1) == end) {
            return end;
        }
        return text.skipBack(text.longWordEnd(end), ".,;:)]}", 4);
    }

    Shape shape(Text text) {
        return Shape.of(text, start, end);
    }

    /** Returns the part after a separator, as of {@code user:password}. */
    Value after(Text text, int separator) {
        return quoted ? new Value(separator + 1, end, next, true) : at(text, separator + 1);
    }

    /** Tells whether the sentence, the line or the setting ends with this value. */
    boolean isLast(Text text) {
        int after = text.skipBlanks(next);
        return (end < next && !quoted) || text.isLineEnd(after) || text.isOneOf(after, "#.,;&\"'`)}|<");
    }
}
