package dev.repomem.secrets;

/** Finds the value that a telling word points at in a setting, or else asks the words around it. */
final class Phrases {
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
        if (setting(after) || name.trailed() || name.is(Words.PARAMETER) || name.isEmbedded(text)) {
            return;
        }
        if (!Tables.read(text, name, after, findings) && !new Sentence(text, name, findings).read(after)) {
            new Antecedent(text, name, findings).read();
        }
    }

    private int parameterStart() {
        return text.has(name.start() - 5, "&amp;") ? name.start() - 4 : name.start();
    }

    /** Reads {@code name=value} in its many spellings, and tells whether that settles the matter. */
    private boolean setting(int after) {
        int sign = text.skipBlanks(after);
        if (name.is(Words.TOKEN | Words.LOGIN) && userAndPassword(text.skip(after, " =:", 3))) {
            return true;
        }
        boolean element = text.at(after) == '>' && !text.has(name.start() - 2, "</");
        if (element || text.at(name.end()) == '(') {
            Value value = Value.at(text, element ? text.skip(after + 1, " \n", 24) : name.end() + 1);
            boolean literal = element ? text.at(text.skip(value.next(), " \n", 24)) == '<' : value.quoted();
            return literal && offer(element ? Clue.ASSIGNED : Clue.IMPLIED, value);
        }
        if (text.at(sign) == '=' || text.has(sign, ":=") || text.has(sign, "?=")) {
            int signEnd = text.skip(sign + 1, "=>", 2);
            boolean tight = sign == name.end() && signEnd == sign + 1;
            Value value = Value.at(text, tight ? signEnd : text.skipBlanks(signEnd));
            int user = Alphabet.URL.skip(text, value.start(), value.end());
            if (Words.is(text, name.end() - 4, name.end(), "auth")
                    && user < value.end()
                    && text.isOneOf(user, ":/")
                    && !text.has(user, "://")
                    && findings.offerPassword(Clue.IMPLIED, value.after(user))) {
                return true;
            }
            if (tight && text.at(signEnd) == '{' && text.at(name.start() - 1) == ';' && value.find('}') > 0) {
                // ODBC quotes with braces.
                return findings.offerPassword(Clue.IMPLIED, Value.between(text, signEnd + 1, value.find('}')));
            }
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

    private boolean offerAt(Clue clue, int offset) {
        return offer(clue, Value.at(text, text.skipBlanks(offset)));
    }

    /** Offers a value where a plain word is more likely a variable or another name, unless it is assigned in quotes. */
    private boolean offer(Clue clue, Value value, boolean wordsAreNames) {
        if (wordsAreNames && !(value.quoted() && clue == Clue.ASSIGNED) && value.shape() == Shape.WORD) {
            return false;
        }
        return offer(clue, value);
    }

    private boolean offer(Clue clue, Value value) {
        return findings.offer(clue, name, value);
    }
}
