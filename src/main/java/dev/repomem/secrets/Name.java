package dev.repomem.secrets;

import org.jspecify.annotations.Nullable;

/**
 * A telling word, or an identifier with one in it.
 *
 * @param roles the telling word's roles, with {@link Words#PRIVATE} or {@link Words#PUBLIC} from the word before it
 * @param compound whether this is an identifier of several words
 * @param trailed whether unknown words follow the telling one, as in {@code TOKEN_GITHUB}
 */
record Name(int start, int end, int roles, boolean compound, boolean trailed) {

    static Name ofPassword(int start, int end) {
        return new Name(start, end, Words.PASSWORD, false, false);
    }

    /** Returns null unless the identifier can name a credential. */
    static @Nullable Name of(Text text, int start, int end) {
        int roles = 0;
        int before = 0;
        int previous = 0;
        int words = 0;
        int following = 0;
        int tellingWord = 0;
        int at = start;
        while (at < end) {
            if (!Text.isLetter(text.at(at))) {
                at++;
                continue;
            }
            int wordEnd = Words.partEnd(text, at, end);
            int wordRoles = Words.roles(text, at, wordEnd);
            if (wordRoles == 0 && wordEnd == end && text.isOneOf(end - 1, "sS") && text.at(end) == '=') {
                // A plural is more often a count than a list of credentials.
                wordRoles = (Words.roles(text, at, end - 1) & Words.CREDENTIAL) | Words.AMBIGUOUS;
            }
            if ((wordRoles & Words.TELLING) != 0) {
                wordRoles = inContext(text, at, wordEnd, wordRoles);
            }
            if ((wordRoles & Words.TELLING) != 0
                    && ((roles & Words.CREDENTIAL) == 0 || (wordRoles & Words.CREDENTIAL) != 0)) {
                roles = wordRoles & (Words.TELLING | Words.AMBIGUOUS);
                before = previous;
                following = 0;
                tellingWord = words;
            } else if ((roles & Words.SECRET) != 0 && wordEnd == end && isVaultSecretId(text, start, at, end)) {
                roles |= Words.TOKEN;
            } else if ((wordRoles & Words.ABOUT) != 0) {
                roles = 0;
            } else if ((wordRoles & (Words.FILLER | Words.ID_PREFIX | Words.TERM | Words.DEFAULT)) == 0) {
                following++;
            }
            previous = wordRoles;
            words++;
            at = wordEnd;
        }
        if (roles == 0
                || following > 2
                || (words > 4 && Spelling.of(text, start, end).isScrambled())) {
            return null;
        }
        if (tellingWord == 0) {
            before = rolesBefore(text, start, " .");
        }
        if ((roles & (Words.KEY | Words.TOKEN)) != 0) {
            roles |= before & (Words.PRIVATE | Words.PUBLIC);
        }
        if ((roles & Words.PUBLIC) != 0 && (isIssuedToken(text, end) || isFirstOfTwoKeys(text, start, end))) {
            roles &= ~Words.PUBLIC;
        }
        return (roles & Words.PUBLIC) != 0 ? null : new Name(start, end, roles, words > 1, following > 0);
    }

    /** Tells Vault's {@code secret_id}, which is a UUID and logs in, from the name that other stores give a secret. */
    private static boolean isVaultSecretId(Text text, int start, int lastWord, int end) {
        if (!Words.is(text, lastWord, end, "id") || lastWord == start) {
            return false;
        }
        int value = text.skip(end, " is:=\"'`", 6);
        return text.at(value + 8) == '-' && Value.at(text, value).shape() == Shape.UUID;
    }

    /** Tells whether "key" is that of a wireless network or a tunnel, which people choose as they do passwords. */
    private static boolean isNetworkKey(Text text, int key) {
        int end = key;
        for (int words = 0; words < 5 && text.at(end - 1) != '\n'; words++) {
            end = text.skipBack(end, " ,:;=_()\"'`0123456789", 6);
            int start = wordStart(text, end);
            if (text.at(start - 1) == '-') {
                start = wordStart(text, start - 1);
            }
            if (Words.isIn(text, start, end, WordTable.NETWORKS)) {
                return true;
            }
            end = start;
        }
        return false;
    }

    /** Tells a "project token" from a "project key". */
    private static boolean isIssuedToken(Text text, int end) {
        int token = end - "token".length();
        return Words.is(text, token, end, "token") && follows(text, text.skipBack(token, "-_", 1), WordTable.ISSUERS);
    }

    /** Tells a cloud service's "primary key", which is long and in base 64, from a table's. */
    private static boolean isFirstOfTwoKeys(Text text, int start, int end) {
        if (!follows(text, start, "primary") && !Words.is(text, start, start + 7, "primary")) {
            return false;
        }
        int value = text.skip(end, " is:=\"'`", 5);
        int valueEnd = Alphabet.BASE64.skip(text, value, value + 100);
        return valueEnd - value >= 40 && text.at(valueEnd - 1) == '=';
    }

    /** Corrects the roles of the few words whose meaning depends on their neighbours. */
    private static int inContext(Text text, int start, int end, int roles) {
        if (Words.is(text, start, end, "identified")) {
            boolean sql = text.has(end, " BY ") || text.has(end, " WITH ") || text.has(end, " by '");
            return sql ? roles : 0;
        }
        if ((roles & Words.LOGIN) != 0 && Words.isIn(text, start, end, "log logs logged sign signs")) {
            return (text.has(end, " in") && !Text.isLetter(text.at(end + 3))) || text.has(end, " into ") ? roles : 0;
        }
        if (Words.is(text, start, end, "phrase") || Words.is(text, start, end, "code")) {
            boolean unlocks = (rolesBefore(text, start, " _-") & Words.UNLOCKING) != 0;
            return unlocks ? Words.PASSWORD | Words.PIN : roles & ~Words.PASSWORD;
        }
        if (Words.is(text, start, end, "key") && isNetworkKey(text, start)) {
            return Words.PASSWORD;
        }
        if (end == start + 1) {
            // The "p" of `-u ann -p X`.
            return !Text.isAlphanumeric(text.at(start - 1))
                            && text.isOneOf(end, " :")
                            && followsUser(text, text.skipBack(start, "-", 1))
                    ? roles
                    : 0;
        }
        if (text.has(start - 1, " AUTH ")) {
            // The command of Redis and of mail servers.
            return Words.PASSWORD;
        }
        if (text.has(start, "PAT ")
                || text.has(start, "PAT:")
                || text.has(start - 1, "-Auth ")
                || text.has(start - 4, " de passe")
                || (text.at(end) == ':' && Words.is(text, start, end, "authorization"))) {
            return roles & ~Words.AMBIGUOUS;
        }
        if (Words.is(text, start, end, "community")) {
            return text.has(end, " string") || Words.is(text, start - 5, start - 1, "snmp") ? roles : 0;
        }
        if (Words.is(text, start, end, "seed")) {
            return (rolesBefore(text, start, " _-") & Words.UNLOCKING) != 0 ? roles : 0;
        }
        if ((roles & Words.LOGIN) != 0 && text.has(end - 2, "ed")) {
            return text.has(end, " with ") || text.has(end, " by ") ? roles : 0;
        }
        if (text.has(start, "auth") && Words.is(text, start - 6, start, "basic ")) {
            return Words.LOGIN;
        }
        if ((roles & Words.AMBIGUOUS) != 0
                && (roles & Words.PASSWORD) != 0
                && (followsUser(text, start) || follows(text, start, WordTable.GUARDED))) {
            return roles & ~Words.AMBIGUOUS;
        }
        // The verb that takes a version or a commit, and a line of a test report.
        boolean report = text.has(start, "PASS:") && text.at(start - 1) != '_';
        return text.has(start, "Pin ") || report ? 0 : roles;
    }

    /** Tells whether a user is named just before, as in "user bob, pass X". */
    static boolean followsUser(Text text, int start) {
        int name = text.skipBack(start, " ,;/\n\"'`", 8);
        while (name > start - 48 && text.at(name - 1) > ' ' && !text.isOneOf(name - 1, ":=")) {
            name--;
        }
        int end = text.skipBack(name, " :=\"'`", 4);
        int label = wordStart(text, end);
        return Words.is(text, label, label + 4, "user")
                || Words.is(text, label, end, "login")
                || Words.is(text, label, end, "u");
    }

    boolean is(int role) {
        return (roles & role) != 0;
    }

    /** Tells whether this is part of a variable, a path or an address, and so tells nothing about the sentence. */
    boolean isEmbedded(Text text) {
        boolean goesOn = Text.isNameChar(text.at(end + 1));
        return text.at(start - 1) == '$'
                || text.isOneOf(end, "}@%")
                || text.has(end, "_@")
                || (goesOn && text.at(end) == '|' && Text.isDigit(text.at(end - 1)))
                || (goesOn && text.at(end) == ':' && text.at(start - 1) == ':')
                || (goesOn && text.isOneOf(end, "/.+") && !isUserAndPassword(text));
    }

    private boolean isUserAndPassword(Text text) {
        return text.at(end) == '/' && (Words.roles(text, end + 1, text.skipLetters(end + 1, 12)) & Words.TELLING) != 0;
    }

    /** Tells "the password policy" from "the password". */
    boolean isAttribute(Text text) {
        int next = text.skipBlanks(end);
        return (Words.roles(text, next, text.skipLetters(next, 24)) & Words.ABOUT) != 0;
    }

    /** Tells whether a proper name stands before "key", as in "the Acme key" and {@code ACME_KEY}. */
    boolean isVendorsKey(Text text) {
        int key = end - "key".length();
        int vendor = wordStart(text, key - 1);
        boolean named = text.isOneOf(key - 1, " _") && Text.isUpper(text.at(vendor)) && key - vendor > 3;
        return named && Words.is(text, key, end, "key") && Words.roles(text, vendor, key - 1) == 0;
    }

    /** Tells whether a word of a list comes before this name, its article aside. */
    boolean comesAfter(Text text, String list) {
        int article = wordStart(text, start - 1);
        boolean hasArticle = (Words.roles(text, article, start - 1) & Words.ARTICLE) != 0;
        return follows(text, hasArticle ? article : start, list);
    }

    String kind() {
        if (is(Words.PASSWORD | Words.PIN | Words.LOGIN | Words.SCHEME | Words.ACCESS)) {
            return Findings.PASSWORD;
        }
        if (is(Words.KEY)) {
            return Findings.API_KEY;
        }
        return is(Words.SECRET) ? Findings.SECRET : Findings.TOKEN;
    }

    /** Returns the roles of the word that ends before an offset, with only the given chars between. */
    static int rolesBefore(Text text, int offset, String between) {
        int end = text.skipBack(offset, between, 4);
        return Words.roles(text, wordStart(text, end), end);
    }

    /** Tells whether the word just before an offset is in a list. */
    static boolean follows(Text text, int offset, String list) {
        int end = text.skipBack(offset, " \"'`*", 4);
        int start = wordStart(text, end);
        return start < end && Words.isIn(text, start, end, list);
    }

    static int wordStart(Text text, int end) {
        int start = end;
        while (start > end - 26 && Text.isLetter(text.at(start - 1))) {
            start--;
        }
        return start;
    }

    /** Tells whether the words before a value call it an id, a digest or something public. */
    static boolean isLabelled(Text text, int value) {
        int end = value;
        for (int words = 0; words < 3; words++) {
            end = text.skipBack(end, " :=\"'`_-", 5);
            // The number of a digest's name, as in md5 and SHA-256.
            end = Text.isLetter(text.at(end - 1)) ? end : text.skipBack(end, "-12356", 4);
            int start = wordStart(text, end);
            int roles = Words.roles(text, start, end);
            if ((roles & (Words.LINK | Words.KEY)) == 0) {
                return (roles & (Words.LABEL | Words.PUBLIC)) != 0 || text.has(end - 2, "Id");
            }
            end = start;
        }
        return false;
    }
}
