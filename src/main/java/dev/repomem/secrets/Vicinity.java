package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds values that look so much like a credential that a telling word nearby is enough, however the sentence goes.
 *
 * <p>The other rules start from the word and follow grammar, which no table can cover. This one starts from the value,
 * and ties it to a name by where the two stand.
 */
final class Vicinity {
    static final int REACH_BACK = 160;

    private static final int REACH_AHEAD = 70;

    private static final int LONGEST_LIST = 600;
    private static final int MOST_NAMES = 3;
    private static final int SHORTEST = 8;

    /** A generated value this long needs no telling word if the text says to use it. */
    private static final int UNNAMED = 24;

    private final Text text;
    private final Findings findings;
    private final Surroundings around;
    private final Suitability suitability;
    private final List<Name> names = new ArrayList<>();
    private int[] starts = new int[16];
    private int count;

    Vicinity(Text text, Findings findings) {
        this.text = text;
        this.findings = findings;
        this.around = new Surroundings(text);
        this.suitability = new Suitability(text, around);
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
        if (!(striking || value.isCapitalisedMix()) || around.isExplained(value)) {
            return;
        }
        if (around.followsUser(value) || value.isGeneratedPassword()) {
            findings.add(Findings.PASSWORD, value.start(), value.wholeEnd());
            return;
        }
        boolean handedOver = around.isHandedOver(value) || around.isOffered(value);
        if ((handedOver && reportAfterName(value, next)) || reportBeforeName(value, next, handedOver)) {
            return;
        }

        if (value.isScrambled()
                && value.length() >= UNNAMED
                && value.spelling().isMixedCase()
                && around.isOffered(value)
                && !around.isNamedAfter(value)) {
            findings.add(Findings.TOKEN, value.start(), value.wholeEnd());
        }
    }

    private boolean reportAfterName(Value value, int next) {
        int lineStart = value.start();
        while (lineStart > value.start() - REACH_BACK && text.at(lineStart - 1) != '\n') {
            lineStart--;
        }
        for (int i = next - 1; i >= Math.max(0, next - MOST_NAMES); i--) {
            Name name = names.get(i);
            boolean refusal = Text.isDigit(text.at(name.start()));
            boolean tied = isApposition(name, value) || (refusal && around.isOffered(value));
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
        int mark = text.skipBlanks(value.outerEnd());
        int article = text.skipLetters(mark + 2, 5);
        boolean apposition = text.at(mark) == ',' && (Words.roles(text, mark + 2, article) & Words.ARTICLE) != 0;
        boolean closes = !Text.isLetter(text.at(text.skipBlanks(name.end())));
        return (text.isOneOf(mark, "(#<←") || apposition) && closes && name.start() - mark < 28;
    }

    /** Tells "my token, X, has expired" from a value that merely shares the sentence. */
    private boolean isApposition(Name name, Value value) {
        int comma = text.skipBack(value.start(), " \"'`", 3) - 1;
        boolean setOff = text.at(comma) == ',' && text.at(value.outerEnd()) == ',';
        return setOff && comma - name.end() < 8;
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

    /** Reports a value if it suits the name. */
    private boolean report(Name name, Value value, boolean tied) {
        boolean accepted = suitability.accepts(name, value, tied);
        if (accepted) {
            findings.add(name.kind(), value.start(), value.wholeEnd());
        }
        return accepted;
    }
}
