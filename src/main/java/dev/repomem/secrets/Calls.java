package dev.repomem.secrets;

/** Finds the password among the arguments of a call such as {@code getConnection(url, "user", "password")}. */
final class Calls {
    private static final int MOST_ARGUMENTS = 5;
    private static final int LONGEST_VARIABLE = 40;

    private Calls() {}

    /** Reads the call if the identifier in a range, which a bracket follows, is one of {@link WordTable#CONNECTORS}. */
    static void read(Text text, int start, int end, Findings findings) {
        if (text.at(end + 1) == ')' || !isConnector(text, start, end)) {
            return;
        }
        int at = end;
        boolean afterUser = false;
        for (int i = 0; i < MOST_ARGUMENTS && text.at(at) == (i == 0 ? '(' : ','); i++) {
            at = text.skip(at + 1, " \n$", 24);
            if (text.isOneOf(text.skip(at, "b", 1), "\"'")) {
                Value value = Value.at(text, at);
                boolean last = text.at(value.next()) == ')';
                boolean chosen = value.isChosen() || value.isPassphrase() || (last && value.isCapitalisedMix());
                boolean fits = (afterUser && chosen)
                        || (i > 0 && value.shape() == Shape.STRONG)
                        || (value.isScrambled() && (i > 0 || value.length() >= 32));
                // An account's id and then its key, as many services' clients take them.
                boolean key = afterUser && last && value.shape() == Shape.HEX && value.length() >= 32;
                if ((fits || key) && findings.offerPassword(key ? Clue.BESIDE : Clue.IMPLIED, value)) {
                    return;
                }
                afterUser =
                        value.has('@') || !(value.has('.') || value.has(':') || text.has(value.start(), "localhost"));
                at = value.next();
            } else {
                at = Alphabet.DOTTED.skip(text, at, at + LONGEST_VARIABLE);
                afterUser = false;
            }
        }
    }

    private static boolean isConnector(Text text, int start, int end) {
        int word = end - 1;
        while (word > start && Text.isLower(text.at(word)) && Text.isLetter(text.at(word - 1))) {
            word--;
        }
        return Words.isIn(text, word, end, WordTable.CONNECTORS) || Words.isIn(text, start, end, WordTable.CONNECTORS);
    }
}
