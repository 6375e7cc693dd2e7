package dev.repomem.secrets;

/** What the words next to a value say of it, whichever telling word may be near. */
final class Surroundings {
    private static final int LONGEST_HOST = 48;

    private final Text text;

    Surroundings(Text text) {
        this.text = text;
    }

    /** Tells whether a user comes just before a value, as in "admin / X" and "as ops with X". */
    boolean followsUser(Value value) {
        if (value.shape() == Shape.HEX || value.shape() == Shape.UUID) {
            return false;
        }
        int end = text.skipBack(value.start(), " \"'`*", 4);
        boolean slash = text.has(end - 2, " /");
        if (text.at(end - 1) == ',') {
            return value.spelling().upper > 0
                    && (value.isChosen() || value.shape() == Shape.STRONG)
                    && value.isLast()
                    && Words.isIn(text, Name.wordStart(text, end - 1), end - 1, "admin administrator root");
        }
        boolean using = text.has(end - 6, " using");
        if (!slash && !using && !text.has(end - 5, " with")) {
            return false;
        }
        end = text.skipBack(end - (slash ? 2 : using ? 6 : 5), "\"'`*", 2);
        int start = end;
        while (start > end - LONGEST_HOST && (Text.isNameChar(text.at(start - 1)) || text.at(start - 1) == '.')) {
            start--;
        }
        boolean address =
                text.at(start - 1) == '@' && text.find('.', start, end) > 0 && Text.isLetter(text.at(end - 1));
        boolean known = (Words.roles(text, start, end) & (Words.DEFAULT | Words.ACCESS)) != 0
                || Words.isIn(text, start, end, WordTable.ACCOUNTS);
        // A client's id and its secret.
        boolean pair =
                value.isScrambled() && value.length() >= 20 && end - start >= 12 && end - start != value.length();
        boolean captioned = text.has(start - 2, ": ")
                && Text.isLower(text.at(start))
                && (value.isChosen() || value.shape() == Shape.STRONG)
                && value.spelling().upper > 0;
        boolean list = text.has(value.next(), " / ");
        boolean user = (known || value.isHardlyAName() || value.shape() == Shape.STRONG)
                && Name.follows(text, start, "as account user username");
        return address || (slash ? !list && (known || captioned || pair) : user);
    }

    /** Reads "use X" and "try this one instead: X". */
    boolean isOffered(Value value) {
        int end = value.start();
        for (int words = 0; words < 4; words++) {
            end = text.skipBack(end, " :\"'`*", 4);
            int start = Name.wordStart(text, end);
            if (Words.isIn(text, start, end, WordTable.LEADS)) {
                return true;
            }
            if ((Words.roles(text, start, end) & (Words.COMMON | Words.FILLER | Words.PRONOUN)) == 0) {
                return false;
            }
            end = start;
        }
        return false;
    }

    /** Reads "use X as the folder's id". */
    boolean isNamedAfter(Value value) {
        int at = text.skipBlanks(value.next());
        if (!text.has(at, "as ") && !text.has(at, "for ")) {
            return false;
        }
        for (int words = 0; words < 5; words++) {
            int end = text.skipLetters(at, 24);
            if ((Words.roles(text, at, end) & (Words.LABEL | Words.PUBLIC)) != 0) {
                return true;
            }
            at = text.skipBlanks(text.has(end, "'s") ? end + 2 : end);
        }
        return false;
    }

    /** Tells whether the word before a value, if there is one, leaves open what the value is. */
    boolean isHandedOver(Value value) {
        int end = text.skipBack(value.start(), " \"'`*", 4);
        int start = Name.wordStart(text, end);
        int roles = Words.roles(text, start, end);
        if (start == end
                || (roles & (Words.TELLING | Words.FILLER)) != 0
                || Words.isIn(text, start, end, WordTable.LEADS)) {
            return true;
        }
        if ((roles & Words.LINK) != 0 && !text.has(start, "on")) {
            // With a subject that is not the credential, the sentence says what the value is.
            boolean question = Text.isUpper(text.at(start));
            return question
                    || (value.shape() == Shape.HEX && !value.hasDigestLength())
                    || value.isChosen()
                    || (Name.rolesBefore(text, start, " ") & (Words.PRONOUN | Words.TELLING)) != 0;
        }
        boolean striking = value.shape() == Shape.STRONG
                || value.isScrambled()
                || (value.isChosen() && value.spelling().words > 1);
        return (striking && Words.isIn(text, start, end, "and or to"))
                || (value.shape() == Shape.HEX
                        && Words.isIn(text, start, end, "as to")
                        && (!value.hasDigestLength() || (Name.rolesBefore(text, start, " ") & Words.CHANGE) != 0))
                || (value.isPassphrase() && value.spelling().digits > 0 && Words.is(text, start, end, "to"))
                || (value.shape() == Shape.STRONG && value.spelling().upper > 0 && !isPlace(value))
                || (value.isChosen() && value.spelling().symbols > 0);
    }

    /** Tells whether the text says what else the value is. */
    boolean isExplained(Value value) {
        int equals = text.find('=', value.start(), value.end() - 2);
        return equals >= 0
                || (value.has(',') && !value.spelling().isScrambled())
                || text.at(value.outerEnd()) == ':'
                || Clue.isCode(text, value)
                || Clue.isObjectId(text, value)
                || Name.isLabelled(text, value.start());
    }

    boolean isPlace(Value value) {
        int end = text.skipBack(value.start(), " \"'`", 3);
        int start = Name.wordStart(text, end);
        int roles = Words.roles(text, start, end);
        boolean means = Words.isIn(text, start, end, WordTable.LEADS);
        return (roles & (Words.PREPOSITION | Words.ARTICLE | Words.PUBLIC | Words.ABOUT)) != 0 && !means;
    }

    boolean follows(Value value, String words) {
        return Name.follows(text, value.start(), words);
    }
}
