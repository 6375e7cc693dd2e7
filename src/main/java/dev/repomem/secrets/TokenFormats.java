package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.List;

/** Finds tokens by their form alone: the rows of {@link TokenTable}, JWTs, and other vendors' prefixed tokens. */
final class TokenFormats {
    /** How much of an open-ended run is read before the token is accepted or dropped. */
    private static final int JUDGED = 64;

    private static final int AWS_SECRET_LENGTH = 40;
    private static final int ASCII = 128;

    /** A row with one of its prefixes. The first part is the kind, and the parts from {@code next} on follow. */
    private record Format(String prefix, List<String> parts, int next) {}

    /** The formats by their first char. Those that start with a run are under 0. */
    private static final List<List<Format>> FORMATS = load();

    private TokenFormats() {}

    private static List<List<Format>> load() {
        List<List<Format>> formats = new ArrayList<>();
        for (int i = 0; i < ASCII; i++) {
            formats.add(new ArrayList<>());
        }
        for (String row : TokenTable.ROWS.strip().split("\n", -1)) {
            List<String> parts = List.of(row.split(" ", -1));
            if (parts.get(1).startsWith("<")) {
                formats.get(0).add(new Format("", parts, 1));
                continue;
            }
            for (String prefix : parts.get(1).split("\\|", -1)) {
                formats.get(prefix.charAt(0)).add(new Format(prefix, parts, 2));
            }
        }
        return formats;
    }

    /** Reports a token that starts within a name, and returns its end, or -1 if there is none. */
    static int read(Text text, int start, int nameEnd, Findings findings) {
        // A token that has no prefix starts with a long run, or has a tilde early on.
        boolean mayLackPrefix = nameEnd - start >= 8 || text.at(nameEnd) == '~';
        int end = jwt(text, start, nameEnd, findings);
        if (end < 0 && mayLackPrefix && text.isOneOf(Math.min(nameEnd, start + 32), ":.~-")) {
            end = firstOf(FORMATS.get(0), text, start, findings);
        }
        int last = Math.min(nameEnd, start + JUDGED);
        for (int at = start; end < 0 && at < last; at++) {
            if ((at == start || text.isOneOf(at - 1, "_-")) && text.at(at) < ASCII) {
                end = firstOf(FORMATS.get(text.at(at)), text, at, findings);
            }
        }
        return end < 0 ? unknownVendor(text, start, nameEnd, findings) : end;
    }

    private static int firstOf(List<Format> formats, Text text, int start, Findings findings) {
        for (int i = 0; i < formats.size(); i++) {
            Format format = formats.get(i);
            int end = text.has(start, format.prefix()) ? match(format, text, start) : -1;
            if (end > 0) {
                String kind = format.parts().get(0);
                findings.add(kind, start, end);
                if (kind.equals("aws-access-key")) {
                    awsSecretAfter(text, end, findings);
                }
                return end;
            }
        }
        return -1;
    }

    private static int match(Format format, Text text, int start) {
        int body = start + format.prefix().length();
        int at = body;
        char openAlphabet = 0;
        for (int i = format.next(); i < format.parts().size(); i++) {
            String part = format.parts().get(i);
            if (part.charAt(0) != '<') {
                if (!text.has(at, part)) {
                    return -1;
                }
                at += part.length();
                continue;
            }
            int colon = part.indexOf(':');
            int dash = part.indexOf('-');
            int close = part.length() - 1;
            int min = Integer.parseInt(part, colon + 1, dash < 0 ? close : dash, 10);
            int max = dash < 0 ? Math.max(min, JUDGED) : Integer.parseInt(part, dash + 1, close, 10);
            char alphabet = alphabet(part);
            int end = run(text, at, alphabet, at + max);
            if (end - at < min) {
                return -1;
            }
            at = end;
            openAlphabet = dash < 0 ? alphabet : 0;
        }
        if ((openAlphabet == 0 && Text.isAlphanumeric(text.at(at)))
                || !Spelling.of(text, body, at).isTokenBody()) {
            return -1;
        }
        return openAlphabet == 0 ? at : tail(text, at, openAlphabet);
    }

    /** Names an alphabet by the last letter of its name, which differs for each. */
    private static char alphabet(String part) {
        return part.charAt(part.indexOf(':') - 1);
    }

    private static int run(Text text, int start, char alphabet, int limit) {
        int at = start;
        while (at < limit && isIn(alphabet, text.at(at))) {
            at++;
        }
        return at;
    }

    private static boolean isIn(char alphabet, char c) {
        return switch (alphabet) {
            case 't' -> Text.isDigit(c);
            case 'x' -> Text.isHex(c);
            case 'r' -> Text.isUpper(c) || Text.isDigit(c);
            case 'm' -> Text.isAlphanumeric(c);
            case 'l' -> Text.isAlphanumeric(c) || c == '_' || c == '-';
            case 'd' -> Text.isAlphanumeric(c) || "_-.=~%".indexOf(c) >= 0;
            case '4' -> Text.isAlphanumeric(c) || "_-+/=".indexOf(c) >= 0;
            default -> throw new IllegalStateException("A token format names an unknown alphabet");
        };
    }

    /** Returns a token's end. Vendors lengthen their tokens and add checksums, so a narrow alphabet is widened. */
    private static int tail(Text text, int from, char alphabet) {
        int end = run(text, from, alphabet == 'd' || alphabet == '4' ? alphabet : 'l', text.length());
        boolean narrow = !isIn(alphabet, '_');
        while (text.at(end - 1) == '.' || (narrow && end > from && text.isOneOf(end - 1, "_-"))) {
            end--;
        }
        return end;
    }

    private static int jwt(Text text, int start, int headerEnd, Findings findings) {
        if (!text.has(start, "eyJ") || headerEnd - start < 12 || text.at(headerEnd) != '.') {
            return -1;
        }
        int claimsEnd = run(text, headerEnd + 1, 'l', text.length());
        int signature = text.skip(claimsEnd, "=", 2) + 1;
        boolean signed = text.at(signature - 1) == '.' && run(text, signature, 'l', signature + 10) == signature + 10;
        if (!signed
                || !Spelling.of(text, signature, run(text, signature, 'l', signature + JUDGED))
                        .isTokenBody()) {
            return -1;
        }
        // Mapbox's public tokens are JWTs behind this prefix.
        int end = tail(text, signature, 'd');
        if (!text.has(start - 3, "pk.")) {
            findings.add("jwt", start, end);
        }
        return end;
    }

    /** An AWS secret has no prefix, but usually follows its key's id. */
    private static void awsSecretAfter(Text text, int from, Findings findings) {
        int at = from;
        while (at < from + 60) {
            int end = run(text, at, '4', at + AWS_SECRET_LENGTH + 1);
            if (end - at == AWS_SECRET_LENGTH && Shape.of(text, at, end) == Shape.RANDOM) {
                findings.add("aws-secret-key", at, end);
                return;
            }
            at = end + 1;
        }
    }

    /** Accepts {@code prefix_body} when the prefix says "token", or when the body is too long for an object's id. */
    private static int unknownVendor(Text text, int start, int end, Findings findings) {
        if (end - start < 24 || text.isOneOf(start - 1, "/.@#+") || text.at(end) == '/') {
            return -1;
        }
        int body = start;
        int roles = 0;
        for (int words = 0; words < 3; words++) {
            int wordEnd = run(text, body, 'm', body + 11);
            if (wordEnd == body || !text.isOneOf(wordEnd, "_-") || !isPrefix(text, body, wordEnd)) {
                break;
            }
            int wordRoles = Words.roles(text, body, text.skipLetters(body, 11));
            roles |= words == 0 ? wordRoles : wordRoles & ~(Words.ID_PREFIX | Words.TERM);
            body = wordEnd + 1;
        }
        int harmless = Words.ID_PREFIX | Words.LABEL | Words.PUBLIC | Words.TERM;
        boolean named = (roles & Words.TOKEN_PREFIX) != 0;
        if (body == start || (roles & (named ? harmless & ~Words.TERM : harmless)) != 0) {
            return -1;
        }
        if (Text.isLetter(text.at(end + 1)) && text.at(end) == '.') {
            return -1;
        }
        int judged = Math.min(end, body + Value.JUDGED);
        Shape shape = Shape.of(text, body, judged);
        boolean random =
                shape == Shape.RANDOM && Spelling.of(text, body, judged).isScrambled();
        boolean joined = text.at(body - 1) == '_';
        int length = end - body;
        boolean accepted = named
                ? (random && length >= 20) || (shape == Shape.HEX && length >= 32)
                : (random && length >= (joined ? 30 : 36)) || (shape == Shape.HEX && joined && length >= 48);
        if (!accepted || Name.isLabelled(text, start)) {
            return -1;
        }
        int padded = text.skip(end, "=", 2);
        findings.add(Findings.TOKEN, start, padded);
        return padded;
    }

    private static boolean isPrefix(Text text, int start, int end) {
        boolean upper = Text.isUpper(text.at(start));
        for (int i = start; i < end; i++) {
            char c = text.at(i);
            if (Text.isDigit(c) ? i == start : Text.isUpper(c) != upper) {
                return false;
            }
        }
        return true;
    }
}
