package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds values that look so much like a credential that a telling word nearby is enough, however the sentence goes.
 *
 * <p>The other rules start from the word and follow grammar, which no table can cover. This one starts from the value.
 */
final class Vicinity {
    private static final int REACH_BACK = 160;
    private static final int REACH_AHEAD = 70;
    /** How far around a name and its value the words may still say what else the value is. */
    private static final int ASIDE = 32;

    private static final int LONGEST_LIST = 600;
    private static final int MOST_NAMES = 3;
    private static final int SHORTEST = 8;
    private static final int LONGEST_HOST = 48;

    /** A generated value this long needs no telling word if the text says to use it. */
    private static final int UNNAMED = 24;

    private final Text text;
    private final Findings findings;
    private final List<Name> names = new ArrayList<>();
    private int[] starts = new int[16];
    private int count;

    Vicinity(Text text, Findings findings) {
        this.text = text;
        this.findings = findings;
    }

    /** Notes a telling word. Call in the text's order. */
    void addName(Name name) {
        boolean firm = name.is(Words.CREDENTIAL | Words.LOGIN) && !name.is(Words.AMBIGUOUS) && !name.trailed();
        if (firm || name.is(Words.ACCESS)) {
            names.add(name);
        }
    }

    /** Notes a word that is more than plain letters, if a value can start with it. Call in the text's order. */
    void addWord(int word) {
        int symbols = text.skipBack(word, "_+/!%^", 2);
        int start = text.isOneOf(symbols - 1, "\"'`“") ? symbols - 1 : symbols;
        boolean opens = text.at(text.skipBack(start, "(*", 3) - 1) <= ' ';
        if (opens || (start < word && text.isOneOf(start - 1, "(,["))) {
            starts = count < starts.length ? starts : Arrays.copyOf(starts, count * 2);
            starts[count++] = start;
        }
    }

    void read() {
        int next = 0;
        int readTo = 0;
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            while (next < names.size() && names.get(next).end() <= start) {
                next++;
            }
            boolean near = (next > 0 && start - names.get(next - 1).end() < LONGEST_LIST)
                    || (next < names.size() && names.get(next).start() - start < Value.JUDGED);
            if (start >= readTo && isWorthReading(start, near)) {
                Value value = Value.at(text, start);
                if (value.length() >= SHORTEST && !value.has(' ')) {
                    readTo = value.end();
                    offer(value, next);
                }
            }
        }
    }

    /** Rules out most words at a glance, since spelling a value out is the costly part. */
    private boolean isWorthReading(int start, boolean near) {
        int end = start;
        int joiners = 0;
        boolean digit = false;
        boolean symbol = false;
        for (char c = text.at(end); c > ' ' && end < start + UNNAMED; c = text.at(++end)) {
            digit |= Text.isDigit(c);
            joiners += c == '-' ? 1 : 0;
            symbol |= c == '!' || c == '#' || c == '%' || c == '^' || c == '*';
        }
        if (end - start < SHORTEST || !(digit || joiners >= 2 || end - start >= 16)) {
            return false;
        }
        return near
                || (symbol && digit)
                || end - start == UNNAMED
                || text.has(start - 3, " / ")
                || text.has(start - 6, " with ")
                || accountEnd(start) > start;
    }

    /** Returns where the colon of "admin:X" is, or -1. */
    private int accountEnd(int start) {
        int end = Alphabet.ALNUM.skip(text, start, start + 16);
        return text.at(end) == ':' && Words.isIn(text, start, end, WordTable.ACCOUNTS) ? end : -1;
    }

    /** Reads "admin:X", where X is no image's tag. */
    private boolean reportAccount(Value pair) {
        int colon = accountEnd(pair.start());
        if (colon < 0 || colon >= pair.end()) {
            return false;
        }
        Value value = pair.after(colon);
        boolean chosen = value.isHardlyAName() || value.isCapitalisedMix() || value.isScrambled();
        return chosen && findings.offerPassword(Clue.IMPLIED, value);
    }

    private void offer(Value value, int next) {
        if (reportAccount(value)) {
            return;
        }
        boolean striking = value.shape().isGenerated() || value.isChosen() || value.isPassphrase();
        if (!(striking || value.isCapitalisedMix()) || isExplained(value)) {
            return;
        }
        if (followsUser(value) || isGeneratedPassword(value)) {
            findings.add(Findings.PASSWORD, value.start(), value.wholeEnd());
            return;
        }
        boolean handedOver = isHandedOver(value) || isOffered(value);
        if ((handedOver && reportAfterName(value, next)) || reportBeforeName(value, next, handedOver)) {
            return;
        }
        boolean mixedCase = value.spelling().upper > 0 && value.spelling().upper < value.spelling().letters;
        if (value.isScrambled() && value.length() >= UNNAMED && mixedCase && isOffered(value) && !isNamedAfter(value)) {
            findings.add(Findings.TOKEN, value.start(), value.wholeEnd());
        }
    }

    /** Tells whether a user comes just before a value, as in "admin / X" and "as ops with X". */
    private boolean followsUser(Value value) {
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

    /** Tells whether a value mixes letter cases, digits and symbols as only a password generator does. */
    private boolean isGeneratedPassword(Value value) {
        Spelling parts = value.spelling();
        boolean marked = false;
        for (int i = value.start(); i < value.end() && parts.symbols > 0; i++) {
            if (text.isOneOf(i, "|{}]),?")
                    || (text.at(i) == '%' && text.isOneOf(i + 1, "23") && Text.isHex(text.at(i + 2)))) {
                return false;
            }
            marked |= text.isOneOf(i, "!#%^*");
        }
        return marked
                && value.length() >= 12
                && value.length() <= 40
                && parts.digits > 0
                && parts.upper > 1
                && parts.letters - parts.upper > 1
                && parts.readsLessThan(40)
                && parts.isScrambled();
    }

    private boolean reportAfterName(Value value, int next) {
        int lineStart = value.start();
        while (lineStart > value.start() - REACH_BACK && text.at(lineStart - 1) != '\n') {
            lineStart--;
        }
        for (int i = next - 1; i >= Math.max(0, next - MOST_NAMES); i--) {
            Name name = names.get(i);
            boolean refusal = Text.isDigit(text.at(name.start()));
            boolean tied = isApposition(name, value) || (refusal && isOffered(value));
            if (name.end() >= lineStart ? report(name, value, tied) : reportBelow(name, value, lineStart)) {
                return true;
            }
        }
        return false;
    }

    private boolean reportBeforeName(Value value, int next, boolean handedOver) {
        for (int i = next; i < Math.min(names.size(), next + MOST_NAMES); i++) {
            Name name = names.get(i);
            if (name.start() - value.end() > REACH_AHEAD
                    || text.find('\n', /* start= */ value.end(), /* end= */ name.start()) >= 0) {
                break;
            }

            if (name.start() > value.end()
                    && (handedOver || isCaption(name, value))
                    && report(name, value, isCaption(name, value))) {
                return true;
            }
        }
        return false;
    }

    /** Reads "X (API key)", "X # the token" and "X, our token". */
    private boolean isCaption(Name name, Value value) {
        int mark = text.skipBlanks(value.quoted() ? value.next() : value.end());
        int article = text.skipLetters(mark + 2, 5);
        boolean apposition = text.at(mark) == ',' && (Words.roles(text, mark + 2, article) & Words.ARTICLE) != 0;
        boolean closes = !Text.isLetter(text.at(text.skipBlanks(name.end())));
        return (text.isOneOf(mark, "(#<←") || apposition) && closes && name.start() - mark < 28;
    }

    /** Reads "use X" and "try this one instead: X". */
    private boolean isOffered(Value value) {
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
    private boolean isNamedAfter(Value value) {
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

    /** Tells "my token, X, has expired" from a value that merely shares the sentence. */
    private boolean isApposition(Name name, Value value) {
        int comma = text.skipBack(value.start(), " \"'`", 3) - 1;
        boolean setOff = text.at(comma) == ',' && text.at(value.quoted() ? value.next() : value.end()) == ',';
        return setOff && comma - name.end() < 8;
    }

    /** Tells whether the word before a value, if there is one, leaves open what the value is. */
    private boolean isHandedOver(Value value) {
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
                    || (value.shape() == Shape.HEX && !hasDigestLength(value))
                    || value.isChosen()
                    || (Name.rolesBefore(text, start, " ") & (Words.PRONOUN | Words.TELLING)) != 0;
        }
        boolean striking = value.shape() == Shape.STRONG
                || value.isScrambled()
                || (value.isChosen() && value.spelling().words > 1);
        return (striking && Words.isIn(text, start, end, "and or to"))
                || (value.shape() == Shape.HEX
                        && Words.isIn(text, start, end, "as to")
                        && (!hasDigestLength(value) || (Name.rolesBefore(text, start, " ") & Words.CHANGE) != 0))
                || (value.isPassphrase() && value.spelling().digits > 0 && Words.is(text, start, end, "to"))
                || (value.shape() == Shape.STRONG && value.spelling().upper > 0 && !isPlace(value))
                || (value.isChosen() && value.spelling().symbols > 0);
    }

    /** Tells whether the text says what else the value is. */
    private boolean isExplained(Value value) {
        int equals = text.find('=', value.start(), value.end() - 2);
        return equals >= 0
                || (value.has(',') && !value.spelling().isScrambled())
                || text.at(value.quoted() ? value.next() : value.end()) == ':'
                || Clue.isCode(text, value)
                || Clue.isObjectId(text, value)
                || Name.isLabelled(text, value.start());
    }

    /** Reports a value that has the line after its name to itself, or that ends an item of a list under its name. */
    private boolean reportBelow(Name name, Value value, int lineStart) {
        if (value.start() - name.end() > LONGEST_LIST || !text.isLineEnd(text.skip(value.next(), " *`", 4))) {
            return false;
        }
        int headingEnd = text.find('\n', name.end(), name.end() + REACH_AHEAD);
        if (headingEnd < 0 || name.is(Words.ACCESS)) {
            return false;
        }
        int first = text.skip(headingEnd, " \t\r\n`", 12);
        if (first >= value.start() - 1) {
            return report(name, value, false);
        }
        boolean heading = text.skip(name.end(), "s:*\r ", 6) == headingEnd
                || (text.at(headingEnd - 1) == ':' && text.has(text.skip(name.end(), "s", 1), " for "));
        boolean list = heading && isItem(first) && isItem(text.skipBlanks(lineStart));
        return list && text.isOneOf(text.skipBack(value.start(), " *`\"", 6) - 1, ":=") && report(name, value, true);
    }

    private boolean isItem(int start) {
        return text.isOneOf(start, "-*•") && text.at(start + 1) == ' ';
    }

    /** Reports a value if it suits the name. One that the layout ties to the name need not look the part as much. */
    private boolean report(Name name, Value value, boolean tied) {
        boolean accepted = suits(name, value, tied)
                && !name.isEmbedded(text)
                && (!name.isAttribute(text) || follows(value, "enter type paste"));
        if (accepted) {
            findings.add(name.kind(), value.start(), value.wholeEnd());
        }
        return accepted;
    }

    private boolean suits(Name name, Value value, boolean tied) {
        if (value.isScrambled() && value.length() >= 20) {
            if (name.is(Words.ACCESS)) {
                boolean api = Words.is(text, name.start(), name.end(), "api") && name.end() < value.start();
                return api && value.length() >= 32 && value.spelling().upper > 0;
            }
            return !name.is(Words.LOGIN) || value.spelling().upper > 0;
        }
        if (value.shape() == Shape.HEX || value.shape() == Shape.UUID) {
            if (isOnlyAKey(name, value)) {
                return true;
            }
            boolean firm = tied || name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE | Words.PASSWORD);
            boolean id = value.length() == 36 || hasDigestLength(value);
            return firm
                    && value.length() >= 32
                    && (!id || (tied && name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE)));
        }
        if ((name.is(Words.PASSWORD) && tied) || (name.is(Words.PASSWORD | Words.LOGIN) && value.isScrambled())) {
            return true;
        }
        if (!value.isChosen() && value.isCapitalisedMix()) {
            // Products and classes are written like this too.
            return (name.is(Words.PASSWORD) && !isPlace(value))
                    || (name.is(Words.LOGIN) && follows(value, "with using"))
                    || (name.is(Words.ACCESS) && value.shape() == Shape.STRONG && isOffered(value));
        }
        if (!value.isChosen()) {
            boolean means = name.is(Words.LOGIN) && value.spelling().digits > 0 && follows(value, "with using");
            return value.isPassphrase() && (name.is(Words.PASSWORD) || means) && !isPlace(value);
        }
        if (value.spelling().symbols > 0 || value.isExclaimed()) {
            return name.is(Words.PASSWORD | Words.LOGIN | Words.SECRET)
                    || (name.is(Words.ACCESS) && value.spelling().upper > 0);
        }
        // Without a symbol it may be a product or a host, as in "the login hangs on Safari17".
        boolean telling =
                name.is(Words.PASSWORD) || (name.is(Words.LOGIN | Words.SECRET) && value.spelling().upper > 0);
        telling |= name.is(Words.ACCESS) && value.shape() == Shape.STRONG && isOffered(value);
        return (telling && !isPlace(value)) || (name.is(Words.ACCESS) && follows(value, "enter type"));
    }

    /** Tells whether a sentence has hex digits and a credential's name, and nothing else that they could be. */
    private boolean isOnlyAKey(Name name, Value value) {
        boolean bare = !name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE);
        if (!name.is(Words.TOKEN | Words.SECRET | Words.KEY)
                || value.length() < 20
                || (value.shape() == Shape.UUID && bare)
                || (name.start() > value.start() && (value.shape() == Shape.UUID || !isOffered(value)))
                || (value.length() == 40 && value.spelling().upper > 0)) {
            return false;
        }
        int others = Words.LABEL | (bare ? Words.PUBLIC : 0);
        int from = Math.min(name.start(), value.start());
        int to = Math.max(name.end(), value.end());
        for (int at = from - ASIDE; at < to + ASIDE && to - from < REACH_BACK; at++) {
            int end = text.skipLetters(at, 24);
            if (at >= value.start() && at < value.end()) {
                at = value.end() - 1;
            } else if (at > from && at < to && text.has(at, ". ")) {
                return false;
            } else if (end > at) {
                if ((Words.roles(text, at, end) & others) != 0 || Words.isIn(text, at, end, WordTable.HISTORY)) {
                    return false;
                }
                at = end - 1;
            }
        }
        return to - from < REACH_BACK;
    }

    private static boolean hasDigestLength(Value value) {
        return value.length() == 40 || value.length() == 64;
    }

    private boolean isPlace(Value value) {
        int end = text.skipBack(value.start(), " \"'`", 3);
        int start = Name.wordStart(text, end);
        int roles = Words.roles(text, start, end);
        boolean means = Words.isIn(text, start, end, WordTable.LEADS);
        return (roles & (Words.PREPOSITION | Words.ARTICLE | Words.PUBLIC | Words.ABOUT)) != 0 && !means;
    }

    private boolean follows(Value value, String words) {
        return Name.follows(text, value.start(), words);
    }
}
