package dev.repomem.secrets;

import org.jspecify.annotations.Nullable;

/** A word or a quoted string that may be a credential, without its quotes and the sentence's punctuation. */
final class Value {
    /** How much of a value decides what it is. */
    static final int JUDGED = 160;

    private static final String OPENERS = "\"'`“‘«「„";
    private static final String CLOSERS = "\"'`”’»」“";

    private final Text text;
    private final int start;
    private final int end;
    private final int next;
    private final boolean quoted;
    private @Nullable Spelling spelling;
    private @Nullable Shape shape;

    private Value(Text text, int start, int end, int next, boolean quoted) {
        this.text = text;
        this.start = start;
        this.end = end;
        this.next = next;
        this.quoted = quoted;
    }

    /** Returns a value whose bounds are set by the syntax around it, as quotes would set them. */
    static Value between(Text text, int start, int end) {
        return new Value(text, start, end, end, true);
    }

    /** Returns a value that a separator ends, which unlike quotes does not mark it as a literal. */
    static Value unquoted(Text text, int start, int end) {
        return new Value(text, start, end, end, false);
    }

    static Value at(Text text, int offset) {
        int start = offset;
        if (text.has(start, "**") && text.at(start + 2) != '*') {
            start += 2;
        }
        // Languages mark a literal as bytes, raw or Unicode with one char before it.
        start += text.isOneOf(start + 1, "\"'") && text.isOneOf(start, "bruN@") && text.at(start + 2) > ' ' ? 1 : 0;
        boolean escaped = text.has(start, "\\\"");
        start += escaped ? 1 : 0;
        int quote = OPENERS.indexOf(text.at(start));
        if (quote < 0) {
            return bare(text, start, start > offset);
        }
        char closer = CLOSERS.charAt(quote);
        // A quoted YAML scalar doubles its single quotes, and Python triples them.
        int open = text.skip(start, String.valueOf(text.at(start)), 3);
        if (open - start == 2 && (text.at(open) <= ' ' || text.isOneOf(open, ",;)]}"))) {
            return new Value(text, open, open, open, true);
        }
        for (int i = open; i < open + JUDGED; i++) {
            char c = text.at(i);
            if (c == '\n' || c == Text.MARK) {
                break;
            } else if (c == '\\' && text.at(i + 1) == closer) {
                if (escaped) {
                    return new Value(text, open, i, i + 2, true);
                }
                i++;
            } else if (c == closer) {
                if (open - start == 1 && text.at(i + 1) == closer && Text.isAlphanumeric(text.at(i + 2))) {
                    i++;
                } else {
                    return new Value(text, open, i, text.skip(i, String.valueOf(closer), open - start), true);
                }
            }
        }
        return bare(text, open, false);
    }

    private static Value bare(Text text, int start, boolean bold) {
        int next = text.wordEnd(start, start + JUDGED);
        return new Value(text, start, next == start + JUDGED ? next : trim(text, start, next, bold), next, false);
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

    int start() {
        return start;
    }

    /** Returns where the part that is judged ends, which for a very long value is not its end. */
    int end() {
        return end;
    }

    int length() {
        return end - start;
    }

    /** Returns where the text goes on, after any closing quote. */
    int next() {
        return next;
    }

    /** Returns where the value ends with its closing quote, but without the punctuation of the sentence. */
    int outerEnd() {
        return quoted ? next : end;
    }

    boolean quoted() {
        return quoted;
    }

    /** Returns the value's real end, however far away that is. */
    int wholeEnd() {
        if (quoted || end < next || text.wordEnd(end, end + 1) == end) {
            return end;
        }
        return text.skipBack(text.longWordEnd(end), ".,;:)]}", 4);
    }

    Shape shape() {
        if (shape == null) {
            shape = Shape.of(text, this);
        }
        return shape;
    }

    Spelling spelling() {
        if (spelling == null) {
            // An exclamation mark may belong to a password, but does not make one of a word.
            spelling = Spelling.of(text, start, isExclaimed() ? end - 1 : end);
        }
        return spelling;
    }

    boolean isExclaimed() {
        return end > start && text.isOneOf(end - 1, "!?");
    }

    /** Tells whether this is long and random in a way that no person would write. */
    boolean isScrambled() {
        return shape() == Shape.RANDOM && spelling().isScrambled();
    }

    /** Tells whether this is built as people build passwords: words with digits or symbols, and not a slug. */
    boolean isChosen() {
        if (shape() != Shape.STRONG && shape() != Shape.MIXED) {
            return false;
        }
        Spelling parts = spelling();
        if (parts.symbols > 0 || isExclaimed()) {
            boolean marked = text.at(end - 1) == '!';
            for (int i = start; i < end; i++) {
                // An @ also joins a user to a host, and an object to its hash.
                boolean address = parts.upper == 0 || Alphabet.HEX.skip(text, i + 1, end) - i > 6;
                marked |= text.isOneOf(i, "!#$%&*^") || (text.at(i) == '@' && !address);
            }
            return marked && parts.digits > 0 && parts.letters >= 4 && !has('.');
        }
        boolean versioned = parts.terms > 0 && !parts.isScrambled();
        return parts.digits >= 2
                && parts.letters >= 5
                && !versioned
                && !has('-')
                && !has('.')
                && parts.joiners <= 1
                && parts.upper < parts.letters;
    }

    /** Tells whether this has what password policies ask for, both letter cases and a digit, and no technical term. */
    boolean isCapitalisedMix() {
        if (shape() != Shape.STRONG && shape() != Shape.MIXED) {
            return false;
        }
        Spelling parts = spelling();
        return parts.joiners <= 1
                && parts.isMixedCase()
                && (shape() == Shape.STRONG || (parts.digits > 0 && parts.ordinary == 0));
    }

    /** Tells whether this is words that mean nothing together, with hyphens and perhaps a number. */
    boolean isPassphrase() {
        Spelling parts = spelling();
        boolean numbered = shape() == Shape.MIXED && parts.words >= 3 && parts.numbers == 1 && parts.joiners >= 2;
        return (shape() == Shape.PHRASE || numbered) && parts.ordinary == 0 && parts.readable >= parts.words * 4;
    }

    /** Tells whether this looks chosen, and unlike {@code staging01} is hardly the name of a host or a group. */
    boolean isHardlyAName() {
        return isPassphrase() || (isChosen() && spelling().upper + spelling().symbols > 0);
    }

    /** Tells whether this mixes letter cases, digits and symbols as only a password generator does. */
    boolean isGeneratedPassword() {
        Spelling parts = spelling();
        boolean marked = false;
        for (int i = start; i < end && parts.symbols > 0; i++) {
            if (text.isOneOf(i, "|{}]),?")
                    || (text.at(i) == '%' && text.isOneOf(i + 1, "23") && Text.isHex(text.at(i + 2)))) {
                return false;
            }
            marked |= text.isOneOf(i, "!#%^*");
        }
        return marked
                && length() >= 12
                && length() <= 40
                && parts.digits > 0
                && parts.upper > 1
                && parts.letters - parts.upper > 1
                && parts.readsLessThan(40)
                && parts.isScrambled();
    }

    /** Tells whether this is as long as a commit's id or a digest. */
    boolean hasDigestLength() {
        return length() == 40 || length() == 64;
    }

    /** Returns the offset in the text of a char of this value, or -1. */
    int find(char wanted) {
        return text.find(wanted, start, end);
    }

    boolean has(char wanted) {
        return find(wanted) >= 0;
    }

    /** Returns the part after a separator, as of {@code user:password}. */
    Value after(int separator) {
        return quoted ? new Value(text, separator + 1, end, next, true) : at(text, separator + 1);
    }

    /** Tells whether what follows says where or how long the value holds, as in "X for the test database". */
    boolean isQualified() {
        int word = text.skipBlanks(next);
        for (String qualifier : WordTable.QUALIFIERS) {
            if (text.has(word, qualifier) && !Text.isLetter(text.at(word + qualifier.length()))) {
                return true;
            }
        }
        return text.at(word) == '(' && word > next;
    }

    /** Tells whether the sentence, the line or the setting ends with this value. */
    boolean isLast() {
        int after = text.skipBlanks(next);
        return (end < next && !quoted) || text.isLineEnd(after) || text.isOneOf(after, "#.,;&\"'`)}|<");
    }
}
