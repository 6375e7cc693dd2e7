package dev.repomem.secrets;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** What a value looks like, whatever stands around it. */
enum Shape {
    /** A placeholder, a reference to a credential, a path, code, a digest or a public key. Never a credential. */
    HARMLESS,
    /** Ordinary words, technical terms, dates and versions: {@code required}, {@code SHA-256}. */
    TALK,
    /** Words joined as in code: {@code userInput}, {@code billing_main}. */
    IDENTIFIER,
    /** One word that talk does not explain: {@code swordfish}. */
    WORD,
    /** Three or more such words, with spaces or hyphens. */
    PHRASE,
    NUMBER,
    /** Letters with digits or symbols, which could also name a host or a user: {@code otter42}. */
    MIXED,
    /** So mixed that it is hardly anything but a password: {@code Otter42!}. */
    STRONG,
    HEX,
    UUID,
    RANDOM,
    /** A user's name and password in base 64. */
    ENCODED_LOGIN;

    boolean isGenerated() {
        return this == RANDOM || this == HEX || this == UUID;
    }

    static Shape of(Text text, Value judged) {
        if (judged.length() < 3) {
            return HARMLESS;
        }
        String value = text.slice(judged.start(), judged.end());
        if (Notation.isReference(value)) {
            return HARMLESS;
        }
        Spelling spelling = judged.spelling();
        if (spelling.letters == 0 && spelling.symbols == 0 && spelling.joiners == 0) {
            return spelling.filler ? HARMLESS : NUMBER;
        }
        if (spelling.filler || spelling.letters + spelling.digits == 0) {
            return HARMLESS;
        }
        if (isUuid(value)) {
            return value.startsWith("00000000") ? HARMLESS : UUID;
        }
        if (spelling.hex && value.length() >= 16) {
            return HEX;
        }
        if (isEncodedLogin(value)) {
            return ENCODED_LOGIN;
        }
        if (Notation.isCode(value, text, judged.end(), spelling)) {
            return HARMLESS;
        }
        int unreadable = spelling.letters + spelling.digits - spelling.readable;
        boolean spaced = value.indexOf(' ') >= 0;
        boolean dense = spelling.joiners * 5 < value.length() && spelling.letters - spelling.readable >= 4;
        if (!spaced && value.length() >= 16 && unreadable >= 12 && dense && spelling.readsLessThan(62)) {
            return RANDOM;
        }
        return spelling.digits == 0 && spelling.symbols == 0
                ? ofWords(value, spelling)
                : ofMixed(value, spelling, judged.isExclaimed());
    }

    private static Shape ofWords(String value, Spelling spelling) {
        boolean spaced = value.indexOf(' ') >= 0;
        if (!spaced && value.length() >= 10 && spelling.upper < spelling.letters && spelling.isScrambled()) {
            return STRONG;
        }
        boolean hyphenated = value.indexOf('_') < 0 && value.indexOf('/') < 0 && value.indexOf(':') < 0;
        boolean separate = hyphenated && spelling.joiners >= spelling.words - 1 && value.indexOf('.') < 0;
        if ((spelling.has(Words.STAND_IN | Words.PASSWORD | Words.TOKEN | Words.KEY) && spelling.words < 8)
                || (spelling.has(Words.SECRET | Words.DEFAULT) && spelling.words == 1 && value.length() <= 10)) {
            return HARMLESS;
        }
        if (spelling.words >= 3 && separate && spelling.ordinary * 2 <= spelling.words) {
            return PHRASE;
        }
        if (spelling.ordinary >= spelling.words || (spelling.ordinary > 0 && separate)) {
            return spelling.words > 0 ? TALK : WORD;
        }
        boolean unreadable = spelling.words >= 3 && spelling.upper > 0 && spelling.readsLessThan(40);
        if (unreadable || (value.endsWith("!") && spelling.upper > 0)) {
            return MIXED;
        }
        return spelling.words == 1 ? WORD : IDENTIFIER;
    }

    private static Shape ofMixed(String value, Spelling spelling, boolean exclaimed) {
        boolean symbols = spelling.symbols > 0 || exclaimed;
        if (spelling.has(Words.STAND_IN) && !symbols && !spelling.readsLessThan(60)) {
            return HARMLESS;
        }
        boolean terms = spelling.terms > 0
                && spelling.ordinary == spelling.words
                && spelling.numbers <= (value.indexOf('.') < 0 ? 2 : 4);
        boolean ticket = spelling.words == 1 && spelling.upper == spelling.letters && value.indexOf('-') > 0;
        if (value.length() < 5 || spelling.letters == 0 || value.equalsIgnoreCase("1password")) {
            return TALK;
        }
        if (value.indexOf(' ') >= 0) {
            return spelling.ordinary * 2 >= spelling.words ? TALK : MIXED;
        }
        if (!symbols && (terms || ticket || isDate(value))) {
            return TALK;
        }
        boolean constant = spelling.upper == spelling.letters && value.indexOf('_') > 0 && spelling.readable >= 5;
        boolean field = spelling.words > 1 && spelling.has(Words.TELLING) && value.indexOf('.') > 0;
        if (!symbols && (constant || field)) {
            return IDENTIFIER;
        }

        boolean strong = (symbols && spelling.digits > 0) || (spelling.isMixedCase() && spelling.isScrambled());
        return strong && value.length() >= 8 ? STRONG : MIXED;
    }

    private static boolean isDate(String value) {
        return value.length() >= 10 && value.startsWith("20") && value.charAt(4) == '-' && value.charAt(7) == '-';
    }

    private static boolean isUuid(String value) {
        if (value.length() != 36) {
            return false;
        }
        for (int i = 0; i < value.length(); i++) {
            boolean dash = i == 8 || i == 13 || i == 18 || i == 23;
            if (dash ? value.charAt(i) != '-' : !Text.isHex(value.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isEncodedLogin(String value) {
        int length = 0;
        while (length < value.length()
                && (Text.isAlphanumeric(value.charAt(length)) || "+/".indexOf(value.charAt(length)) >= 0)) {
            length++;
        }
        if (length < 10 || length % 4 == 1 || !"==".startsWith(value.substring(length))) {
            return false;
        }
        byte[] bytes = Base64.getDecoder().decode(value.substring(0, length));
        String login = new String(bytes, StandardCharsets.UTF_8);
        for (int i = 0; i < login.length(); i++) {
            if (login.charAt(i) < ' ' || login.charAt(i) == '\uFFFD') {
                return false;
            }
        }
        return login.indexOf(':') >= 0;
    }
}
