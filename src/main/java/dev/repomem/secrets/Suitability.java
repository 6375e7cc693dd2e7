package dev.repomem.secrets;

/** Judges for {@link Vicinity} whether a value looks like what a telling word names, as {@link Clue} does for grammar. */
final class Suitability {
    /** How far around a name and its value the words may still say what else the value is. */
    private static final int ASIDE = 32;

    private final Text text;
    private final Surroundings around;

    Suitability(Text text, Surroundings around) {
        this.text = text;
        this.around = around;
    }

    /** A value that the layout ties to the name need not look the part as much. */
    boolean accepts(Name name, Value value, boolean tied) {
        return suits(name, value, tied)
                && !name.isEmbedded(text)
                && (!name.isAttribute(text) || around.follows(value, "enter type paste"));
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
            boolean id = value.length() == 36 || value.hasDigestLength();
            return firm
                    && value.length() >= 32
                    && (!id || (tied && name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE)));
        }
        if ((name.is(Words.PASSWORD) && tied) || (name.is(Words.PASSWORD | Words.LOGIN) && value.isScrambled())) {
            return true;
        }
        if (!value.isChosen() && value.isCapitalisedMix()) {
            // Products and classes are written like this too.
            return (name.is(Words.PASSWORD) && !around.isPlace(value))
                    || (name.is(Words.LOGIN) && around.follows(value, "with using"))
                    || (name.is(Words.ACCESS) && value.shape() == Shape.STRONG && around.isOffered(value));
        }
        if (!value.isChosen()) {
            boolean means = name.is(Words.LOGIN) && value.spelling().digits > 0 && around.follows(value, "with using");
            return value.isPassphrase() && (name.is(Words.PASSWORD) || means) && !around.isPlace(value);
        }
        if (value.spelling().symbols > 0 || value.isExclaimed()) {
            return name.is(Words.PASSWORD | Words.LOGIN | Words.SECRET)
                    || (name.is(Words.ACCESS) && value.spelling().upper > 0);
        }
        // Without a symbol it may be a product or a host, as in "the login hangs on Safari17".
        boolean telling =
                name.is(Words.PASSWORD) || (name.is(Words.LOGIN | Words.SECRET) && value.spelling().upper > 0);
        telling |= name.is(Words.ACCESS) && value.shape() == Shape.STRONG && around.isOffered(value);
        return (telling && !around.isPlace(value)) || (name.is(Words.ACCESS) && around.follows(value, "enter type"));
    }

    /** Tells whether a sentence has hex digits and a credential's name, and nothing else that they could be. */
    private boolean isOnlyAKey(Name name, Value value) {
        boolean bare = !name.is(Words.TOKEN | Words.SECRET | Words.PRIVATE);
        if (!name.is(Words.TOKEN | Words.SECRET | Words.KEY)
                || value.length() < 20
                || (value.shape() == Shape.UUID && bare)
                || (name.start() > value.start() && (value.shape() == Shape.UUID || !around.isOffered(value)))
                || (value.length() == 40 && value.spelling().upper > 0)) {
            return false;
        }
        int others = Words.LABEL | (bare ? Words.PUBLIC : 0);
        int from = Math.min(name.start(), value.start());
        int to = Math.max(name.end(), value.end());
        for (int at = from - ASIDE; at < to + ASIDE && to - from < Vicinity.REACH_BACK; at++) {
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
        return to - from < Vicinity.REACH_BACK;
    }
}
