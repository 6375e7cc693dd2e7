package dev.repomem.secrets;

/** Counts what a value is made of, and above all how much of it reads as words. */
final class Spelling {
    /**
     * For each letter, those that often follow it in English and in identifiers. Entropy cannot tell a long identifier
     * from a short token, but a random run of letters soon shows a pair that is not here.
     */
    private static final String[] FOLLOWERS = {
        "bcdfgiklmnprstuvwxyz",
        "aeilorsuyj",
        "acehiklorstuy",
        "adegilorsuvy",
        "abcdefgilmnopqrstuvwxy",
        "aefilortuy",
        "aeghilnorsu",
        "aeimortuy",
        "abcdefgklmnoprstvxz",
        "aeosu",
        "aeinsu",
        "adefilopstuvy",
        "abeilmopsuy",
        "acdefgiklnostuvy",
        "abcdfgijklmnoprstuvwxy",
        "adehiloprstuy",
        "ul",
        "abcdefgiklmnoprstuvy",
        "acehiklmopqstuwy",
        "acehiloprstuwy",
        "abcdefgilmnprstx",
        "aeio",
        "aehinors",
        "aceipt",
        "elmnopst",
        "aeio"
    };

    int letters;
    int upper;
    int digits;

    /** Chars that join words: {@code _ - . /}, a colon or a space. */
    int joiners;

    /** All other chars. */
    int symbols;

    /** Runs of letters, split where an identifier would be. */
    int words;

    int numbers;

    /** Letters in words that can be pronounced. */
    int readable;

    /** The roles that any word has. */
    int roles;

    /** Words that the detector knows from talk. */
    int ordinary;

    int terms;
    boolean hex = true;

    /** Whether there is filler, such as {@code xxxx}, or hardly more than one char. */
    boolean filler;

    private Spelling() {}

    static Spelling of(Text text, int start, int end) {
        Spelling spelling = new Spelling();
        int repeats = 0;
        int changes = 0;
        char previous = 0;
        for (int i = start; i < end; i++) {
            char c = text.at(i);
            repeats = c == previous ? repeats + 1 : 1;
            changes += c == previous ? 0 : 1;
            spelling.filler |= (repeats >= 5 && (c == 'x' || c == 'X')) || (repeats >= 3 && "*.•".indexOf(c) >= 0);
            spelling.filler |= c == '…' || (c == 'E' && text.has(i, "EXAMPLE"));
            spelling.count(c, previous);
            previous = c;
        }
        spelling.filler |= changes * 4 <= end - start;
        int at = start;
        while (at < end) {
            at = Text.isLetter(text.at(at)) ? spelling.word(text, at, Words.partEnd(text, at, end)) : at + 1;
        }
        return spelling;
    }

    private void count(char c, char previous) {
        hex &= Text.isHex(c);
        if (Text.isDigit(c)) {
            digits++;
            numbers += Text.isDigit(previous) ? 0 : 1;
        } else if (Text.isLetter(c) || (c > 0x2000 && Character.isLetter(c))) {
            letters++;
            upper += Text.isUpper(c) ? 1 : 0;
        } else if ("_-./: '".indexOf(c) >= 0) {
            joiners++;
        } else {
            symbols++;
        }
    }

    private int word(Text text, int start, int end) {
        int length = end - start;
        int wordRoles = Words.roles(text, start, end);
        words++;
        terms += (wordRoles & Words.TERM) != 0 ? 1 : 0;
        ordinary += (wordRoles & Words.ORDINARY) != 0 || isInflected(text, start, end) ? 1 : 0;
        // Short words turn up in random text by chance.
        roles |= length >= 3 ? wordRoles : 0;
        if (length >= 3 && (wordRoles != 0 || isPronounceable(text, start, end))) {
            readable += length;
        }
        return end;
    }

    private static boolean isInflected(Text text, int start, int end) {
        int last = text.at(end - 1) | 0x20;
        for (String ending : WordTable.ENDINGS) {
            boolean fits = end - start > ending.length() + 1 && ending.charAt(ending.length() - 1) == last;
            if (fits && Words.is(text, end - ending.length(), end, ending)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPronounceable(Text text, int start, int end) {
        int odd = 0;
        boolean vowel = false;
        char previous = 0;
        for (int i = start; i < end; i++) {
            if (text.at(i) > 'z') {
                return true;
            }
            char c = (char) (text.at(i) | 0x20);
            vowel |= "aeiouy".indexOf(c) >= 0;
            odd += previous != 0 && FOLLOWERS[previous - 'a'].indexOf(c) < 0 ? 1 : 0;
            previous = c;
        }
        return vowel && odd <= (end - start) / 6;
    }

    boolean has(int role) {
        return (roles & role) != 0;
    }

    boolean isMixedCase() {
        return upper > 0 && upper < letters;
    }

    /** Tells whether less than a given share, in percent, of the letters and digits reads as words. */
    boolean readsLessThan(int percent) {
        return readable * 100 < (letters + digits) * percent;
    }

    /** Tells whether letter cases or digits alternate as only a generator makes them. */
    boolean isScrambled() {
        return readsLessThan(55) && (words + numbers - joiners) * 4 >= letters + digits && words >= 3;
    }

    /** Tells whether this can follow a vendor's prefix in a real token. */
    boolean isTokenBody() {
        boolean slug = joiners >= 2 && (upper == 0 || upper == letters) && !readsLessThan(45);
        boolean standIn = has(Words.STAND_IN) && !readsLessThan(60);
        return !filler && !slug && !standIn && (readsLessThan(80) || (words == 1 && joiners == 0 && upper > 0));
    }
}
