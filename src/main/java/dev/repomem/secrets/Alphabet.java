package dev.repomem.secrets;

import java.util.Locale;

/** The chars that a part of a token is made of. */
enum Alphabet {
    DIGIT("09", ""),
    HEX("09afAF", ""),
    UPPER("09AZ", ""),
    ALNUM("09azAZ", ""),
    URL("09azAZ", "_-"),
    DOTTED("09azAZ", "_-.=~%"),
    BASE64("09azAZ", "_-+/=");

    @SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes to it.
    private final boolean[] holds = new boolean[128];

    Alphabet(String ranges, String others) {
        for (int i = 0; i < ranges.length(); i += 2) {
            for (int c = ranges.charAt(i); c <= ranges.charAt(i + 1); c++) {
                holds[c] = true;
            }
        }
        for (int i = 0; i < others.length(); i++) {
            holds[others.charAt(i)] = true;
        }
    }

    /** Unlike {@code valueOf}, this needs no reflection, which a hook would notice. */
    static Alphabet named(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        for (Alphabet alphabet : values()) {
            if (alphabet.name().equals(upper)) {
                return alphabet;
            }
        }
        throw new IllegalArgumentException("No alphabet is named " + name);
    }

    /** Moves past this alphabet's chars, up to a limit. */
    int skip(Text text, int start, int limit) {
        int at = start;
        while (at < limit) {
            char c = text.at(at);
            if (c >= holds.length || !holds[c]) {
                break;
            }
            at++;
        }
        return at;
    }

    /** Returns a token's end. Vendors lengthen their tokens and add checksums, so a narrow alphabet is widened. */
    int tokenEnd(Text text, int from) {
        boolean narrow = !holds['_'];
        int end = (narrow ? URL : this).skip(text, from, text.length());
        while (text.at(end - 1) == '.' || (narrow && end > from && text.isOneOf(end - 1, "_-"))) {
            end--;
        }
        return end;
    }
}
