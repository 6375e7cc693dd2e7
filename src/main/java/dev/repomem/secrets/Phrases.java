package dev.repomem.secrets;

/** Finds the value that a telling word points at in a setting or a table, or else asks the words around it. */
final class Phrases {
    private static final int WIDEST_ROW = 400;
    private static final int MOST_COLUMNS = 10;

    private final Text text;
    private final Name name;
    private final Findings findings;

    private Phrases(Text text, Name name, Findings findings) {
        this.text = text;
        this.name = name;
        this.findings = findings;
    }

    static void read(Text text, Name name, Findings findings) {
        new Phrases(text, name, findings).read();
    }

    private void read() {
        if (name.is(Words.SCHEME)) {
            offer(Clue.BESIDE, Value.at(text, text.skipBlanks(name.end())));
            return;
        }
        boolean parameter = text.isOneOf(parameterStart() - 1, "?&") && text.at(name.end()) == '=';
        if (name.is(Words.PARAMETER) && !parameter) {
            return;
        }
        int after = text.skip(name.end(), "\\\"'`*]”", 4);
        if (setting(after) || name.trailed() || name.is(Words.PARAMETER) || isEmbedded()) {
            return;
        }
        if (!column(after) && !new Sentence(text, name, findings).read(after)) {
            new Antecedent(text, name, findings).read();
        }
    }

    /** Tells whether the name is part of a variable, a path or an address, and so tells nothing about the sentence. */
    private boolean isEmbedded() {
        boolean goesOn = Text.isNameChar(text.at(name.end() + 1));
        return text.at(name.start() - 1) == '$'
                || text.isOneOf(name.end(), "}@%")
                || text.has(name.end(), "_@")
                || (goesOn && text.at(name.end()) == ':' && text.at(name.start() - 1) == ':')
                || (goesOn && text.isOneOf(name.end(), "/.+") && !isUserAndPassword());
    }

    private int parameterStart() {
        return text.has(name.start() - 5, "&amp;") ? name.start() - 4 : name.start();
    }

    private boolean isUserAndPassword() {
        int next = name.end() + 1;
        return text.at(name.end()) == '/' && (Words.roles(text, next, text.skipLetters(next, 12)) & Words.TELLING) != 0;
    }

    /** Reads {@code name=value} in its many spellings, and tells whether that settles the matter. */
    private boolean setting(int after) {
        int sign = text.skipBlanks(after);
        if (name.is(Words.TOKEN | Words.LOGIN) && userAndPassword(text.skip(after, " =:", 3))) {
            return true;
        }
        boolean element = text.at(name.end()) == '>' && !text.has(name.start() - 2, "</");
        if (element || text.at(name.end()) == '(') {
            Value value = Value.at(text, text.skip(name.end() + 1, " \n", element ? 24 : 0));
            boolean literal = element ? text.at(text.skip(value.next(), " \n", 24)) == '<' : value.quoted();
            return literal && offer(element ? Clue.ASSIGNED : Clue.IMPLIED, value);
        }
        if (text.at(sign) == '=' || text.has(sign, ":=") || text.has(sign, "?=")) {
            int signEnd = text.skip(sign + 1, "=>", 2);
            boolean tight = sign == name.end() && signEnd == sign + 1;
            Value value = Value.at(text, tight ? signEnd : text.skipBlanks(signEnd));
            // In code, `password=entered` passes a variable.
            boolean argument = !value.quoted() && text.isOneOf(value.end(), ",)");
            offer(tight && !argument ? Clue.CERTAIN : Clue.ASSIGNED, value, !tight || argument);
            return true;
        }
        if (text.has(name.end(), ":-") && text.has(name.start() - 2, "${")) {
            offerAt(Clue.ASSIGNED, name.end() + 2);
            return true;
        }
        if (text.at(name.start() - 1) == '-' && text.at(name.end()) == ' ' && isFlag()) {
            Value value = Value.at(text, sign);
            return offer(value.quoted() ? Clue.CERTAIN : Clue.ASSIGNED, value);
        }
        if (text.at(after) == ',' && after > name.end() && text.isOneOf(text.skipBlanks(after + 1), "\"'")) {
            if (offer(Clue.BESIDE, Value.at(text, text.skipBlanks(after + 1)), true)) {
                return true;
            }
        }
        return namedValue(after) || (name.trailed() && text.at(sign) == ':' && offerAt(Clue.ASSIGNED, sign + 1));
    }

    /** Reads the arguments of {@code auth=("user", "password")}. */
    private boolean userAndPassword(int bracket) {
        if (text.at(bracket) != '(' || !text.isOneOf(bracket + 1, "\"'")) {
            return false;
        }
        int comma = Value.at(text, bracket + 1).next();
        Value value = Value.at(text, text.skipBlanks(comma + 1));
        boolean pair = text.at(comma) == ',' && value.quoted() && text.at(value.next()) == ')';
        return pair && findings.offerPassword(Clue.IMPLIED, value);
    }

    private boolean isFlag() {
        return text.at(text.skipBack(name.start(), "-", 2) - 1) <= ' ';
    }

    /** Reads a name and a value that are separate fields, as Kubernetes and XML settings have them. */
    private boolean namedValue(int after) {
        int at = text.has(after, "</name>") ? after + "</name>".length() : after;
        at = text.skip(at, " \t\r\n,\"<", 40);
        if (!Words.is(text, at, at + 5, "value")) {
            return false;
        }
        int sign = text.skip(at + 5, "\" ", 2);
        return text.isOneOf(sign, ":=>") && offerAt(Clue.ASSIGNED, sign + 1);
    }

    /** Reads the cells under a Markdown table's heading, and tells whether the name is such a heading. */
    private boolean column(int after) {
        if (text.at(text.skipBlanks(after)) != '|') {
            return false;
        }
        int column = 0;
        for (int i = name.start(); text.at(i) != '\n'; i--) {
            column += text.at(i) == '|' ? 1 : 0;
            if (column > MOST_COLUMNS || i < name.start() - WIDEST_ROW) {
                return false;
            }
        }
        int rule = nextRow(after);
        if (rule < 0 || !isRule(rule)) {
            return false;
        }
        for (int row = nextRow(rule); row >= 0 && !isRule(row); row = nextRow(row)) {
            int bars = 0;
            for (int i = row; bars < column && i < row + WIDEST_ROW && text.at(i) != '\n'; i++) {
                if (text.at(i) == '|' && ++bars == column) {
                    Value value = Value.at(text, text.skipBlanks(i + 1));
                    if (text.at(text.skipBlanks(value.next())) == '|') {
                        offer(Clue.BESIDE, value);
                    }
                }
            }
        }
        return true;
    }

    private int nextRow(int from) {
        int lineEnd = text.find('\n', from, from + WIDEST_ROW);
        int row = text.skipBlanks(lineEnd + 1);
        return lineEnd >= 0 && text.at(row) == '|' ? row : -1;
    }

    private boolean isRule(int row) {
        return text.has(text.skip(row, "|: ", 4), "--");
    }

    private boolean offerAt(Clue clue, int offset) {
        return offer(clue, Value.at(text, text.skipBlanks(offset)));
    }

    /** Offers a value where a plain word is more likely a variable or another name, unless it is assigned in quotes. */
    private boolean offer(Clue clue, Value value, boolean wordsAreNames) {
        if (wordsAreNames && !(value.quoted() && clue == Clue.ASSIGNED) && value.shape(text) == Shape.WORD) {
            return false;
        }
        return offer(clue, value);
    }

    private boolean offer(Clue clue, Value value) {
        return findings.offer(clue, name, value);
    }
}
