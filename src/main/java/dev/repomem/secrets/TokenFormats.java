package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.List;

/** Finds tokens by their form alone: the rows of {@link TokenTable}, JWTs, and {@link UnknownTokens}. */
final class TokenFormats {
    /** How much of an open-ended run is read before the token is accepted or dropped. */
    private static final int JUDGED = 64;

    private static final int AWS_SECRET_LENGTH = 40;
    private static final int ASCII = 128;

    /** Plain text, or else a run of an alphabet. An open run may go on past its maximum. */
    private record Part(String plain, Alphabet alphabet, int min, int max, boolean open) {
        static Part parse(String part) {
            if (part.charAt(0) != '<') {
                return new Part(part, Alphabet.ALNUM, 0, 0, false);
            }
            int colon = part.indexOf(':');
            int dash = part.indexOf('-');
            int close = part.length() - 1;
            int min = Integer.parseInt(part, colon + 1, dash < 0 ? close : dash, 10);
            int max = dash < 0 ? Math.max(min, JUDGED) : Integer.parseInt(part, dash + 1, close, 10);
            return new Part("", Alphabet.named(part.substring(1, colon)), min, max, dash < 0);
        }
    }

    /** A row with one of its prefixes. */
    private record Format(String kind, String prefix, List<Part> parts) {}

    /** The formats by their first char. Those that start with a run are under 0. */
    private static final List<List<Format>> FORMATS = load();

    private TokenFormats() {}

    private static List<List<Format>> load() {
        List<List<Format>> formats = new ArrayList<>();
        for (int i = 0; i < ASCII; i++) {
            formats.add(new ArrayList<>());
        }
        for (String row : TokenTable.ROWS.strip().split("\n", -1)) {
            String[] fields = row.split(" ", -1);
            boolean prefixed = !fields[1].startsWith("<");
            List<Part> parts = new ArrayList<>();
            for (int i = prefixed ? 2 : 1; i < fields.length; i++) {
                parts.add(Part.parse(fields[i]));
            }
            for (String prefix : (prefixed ? fields[1] : "").split("\\|", -1)) {
                formats.get(prefixed ? prefix.charAt(0) : 0).add(new Format(fields[0], prefix, parts));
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
        return end < 0 ? UnknownTokens.read(text, start, nameEnd, findings) : end;
    }

    private static int firstOf(List<Format> formats, Text text, int start, Findings findings) {
        for (int i = 0; i < formats.size(); i++) {
            Format format = formats.get(i);
            int end = text.has(start, format.prefix()) ? match(format, text, start) : -1;
            if (end > 0) {
                findings.add(format.kind(), start, end);
                if (format.kind().equals("aws-access-key")) {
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
        for (Part part : format.parts()) {
            if (!text.has(at, part.plain())) {
                return -1;
            }
            int run = at + part.plain().length();
            at = part.alphabet().skip(text, run, run + part.max());
            if (at - run < part.min()) {
                return -1;
            }
        }
        Part last = format.parts().get(format.parts().size() - 1);
        if ((!last.open() && Text.isAlphanumeric(text.at(at)))
                || !Spelling.of(text, body, at).isTokenBody()) {
            return -1;
        }
        return last.open() ? last.alphabet().tokenEnd(text, at) : at;
    }

    private static int jwt(Text text, int start, int headerEnd, Findings findings) {
        if (!text.has(start, "eyJ") || headerEnd - start < 12 || text.at(headerEnd) != '.') {
            return -1;
        }
        int claimsEnd = Alphabet.URL.skip(text, headerEnd + 1, text.length());
        int signature = text.skip(claimsEnd, "=", 2) + 1;
        boolean signed =
                text.at(signature - 1) == '.' && Alphabet.URL.skip(text, signature, signature + 10) == signature + 10;
        if (!signed
                || !Spelling.of(text, signature, Alphabet.URL.skip(text, signature, signature + JUDGED))
                        .isTokenBody()) {
            return -1;
        }
        // Mapbox's public tokens are JWTs behind this prefix.
        int end = Alphabet.DOTTED.tokenEnd(text, signature);
        if (!text.has(start - 3, "pk.")) {
            findings.add("jwt", start, end);
        }
        return end;
    }

    /** An AWS secret has no prefix, but usually follows its key's id. */
    private static void awsSecretAfter(Text text, int from, Findings findings) {
        int at = from;
        while (at < from + 60) {
            int end = Alphabet.BASE64.skip(text, at, at + AWS_SECRET_LENGTH + 1);
            if (end - at == AWS_SECRET_LENGTH && Value.between(text, at, end).shape() == Shape.RANDOM) {
                findings.add("aws-secret-key", at, end);
                return;
            }
            at = end + 1;
        }
    }
}
