package dev.repomem.secrets;

/** Finds a value that comes before its telling word. */
final class Antecedent {
    private final Text text;
    private final Name name;
    private final Findings findings;

    Antecedent(Text text, Name name, Findings findings) {
        this.text = text;
        this.name = name;
        this.findings = findings;
    }

    void read() {
        if (name.is(Words.LOGIN) && !name.is(Words.AMBIGUOUS) && text.has(name.start() - 4, " to ")) {
            loginBefore(name.start() - 4);
        } else if (isHeadOfPhrase()) {
            valueBefore();
        }
    }

    /** Reads "use X to log in" and "use admin:X to log in". */
    private void loginBefore(int end) {
        Value value = Value.at(text, wordStartBefore(end, Value.JUDGED));
        int colon = value.find(':');
        if (colon < 0 && value.isHardlyAName() && Name.follows(text, value.start(), WordTable.LEADS)) {
            findings.offerPassword(Clue.IMPLIED, value);
        } else if (colon < 0) {
            findings.offer(Clue.IMPLIED, name, value);
        } else {
            findings.offerPassword(Clue.IMPLIED, value.after(colon));
        }
    }

    private boolean isHeadOfPhrase() {
        return !name.isAttribute(text) && !name.is(Words.COOKIE) && (!name.is(Words.LOGIN) || name.is(Words.SECRET));
    }

    /** Reads "X is the root password", "use X as the API key" and "X (the password)". */
    private void valueBefore() {
        int start = name.start();
        boolean article = false;
        for (int words = 0; words < 6; words++) {
            int end = text.skipBack(start, " `", 2);
            if (end == start && text.at(start - 1) != '(') {
                return;
            }
            start = wordStartBefore(end, 24);
            int roles = Words.roles(text, start, end);
            boolean bracket = text.at(end - 1) == '(' || text.at(start) == '(';
            boolean link = (roles & Words.LINK) != 0 && !text.has(start, "on") && (article || words <= 2);
            if (link || Words.is(text, start, end, "as") || (article && Words.is(text, start, end, "for"))) {
                offerBefore(start, link || text.has(start, "as") ? Clue.BESIDE : Clue.NEAR);
                return;
            }
            if (bracket && text.at(name.end()) == ')') {
                offerBefore(start, Clue.IMPLIED);
                return;
            }
            if (article || (roles & (Words.PREPOSITION | Words.CLAUSE)) != 0) {
                return;
            }
            article = (roles & Words.ARTICLE) != 0;
        }
    }

    private void offerBefore(int link, Clue clue) {
        int end = text.skipBack(link, " ", 2);
        int start = wordStartBefore(end, Value.JUDGED * 2);
        if (text.isOneOf(end - 1, "\"'`")) {
            for (int i = end - 2; i > end - Value.JUDGED && text.at(i) != '\n'; i--) {
                if (text.at(i) == text.at(end - 1)) {
                    start = i;
                    break;
                }
            }
        }
        if (start < end && text.at(start - 1) <= ' ' && !Name.isLabelled(text, start)) {
            Value value = Value.at(text, start);
            // A quoted word is as likely the name of a variable or a field.
            if (value.shape() != Shape.WORD) {
                findings.offer(clue, name, value);
            } else if (clue == Clue.BESIDE && isGiven(value)) {
                findings.offer(Clue.CERTAIN, name, value);
            }
        }
    }

    /** Tells "X is the password" and "use X as the password" from "the third operand is the password". */
    private boolean isGiven(Value word) {
        int before = text.skipBack(word.start(), " \"'", 3);
        boolean opens = text.isOneOf(before - 1, "\n.:,") || Name.follows(text, word.start(), WordTable.LEADS);
        return opens
                && name.is(Words.PASSWORD)
                && !name.is(Words.AMBIGUOUS)
                && word.length() >= 5
                && word.spelling().upper == 0
                && text.at(word.end()) != '`';
    }

    private int wordStartBefore(int end, int most) {
        int start = end;
        while (start > end - most && text.at(start - 1) > ' ') {
            start--;
        }
        return start;
    }
}
