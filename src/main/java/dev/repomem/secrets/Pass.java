package dev.repomem.secrets;

import java.util.List;

/** One walk through a text, which calls each rule where it meets that rule's anchor. */
final class Pass {
    private static final int LONGEST_NAME = 80;

    private final Text text;
    private final Findings findings;

    private Pass(CharSequence chars) {
        text = new Text(chars);
        findings = new Findings(text);
    }

    static List<Finding> over(CharSequence chars) {
        Pass pass = new Pass(chars);
        int at = 0;
        while (at < pass.text.length()) {
            at = pass.step(at);
        }
        return pass.findings.joined();
    }

    private int step(int at) {
        char c = text.at(at);
        if (c == ' ') {
            return at + 1;
        }
        if (Text.isLetter(c) || Text.isDigit(c)) {
            return name(at);
        }
        if (c == ':' && text.has(at, "://")) {
            Urls.read(text, at + 3, findings);
        } else if (c == '@') {
            Urls.readWithoutScheme(text, at, findings);
        } else if (c == '\\' && text.isOneOf(at + 1, "nrt")) {
            return at + 2;
        } else if (c == '%' && text.isOneOf(at + 1, "023") && Text.isHex(text.at(at + 2))) {
            return at + 3;
        } else if (c >= 0x3040 && c != Text.MARK) {
            for (String word : Words.UNSPACED) {
                if (text.has(at, word)) {
                    Phrases.read(text, Name.ofPassword(at, at + word.length()), findings);
                }
            }
        }
        return at + 1;
    }

    /** Reads a word or an identifier, and returns where to go on. */
    private int name(int start) {
        char first = text.at(start);
        if ((first == 'B' && text.has(start, "BEGIN ")) || (first == 'P' && text.has(start, "PuTTY-User"))) {
            int end = PrivateKeys.read(text, start, findings);
            if (end > start) {
                return end;
            }
        }
        int end = start + 1;
        boolean plain = !Text.isDigit(first);
        for (char c = text.at(end); Text.isNameChar(c); c = text.at(++end)) {
            plain &= c >= 'a';
        }
        if (!plain || end - start >= 16 || (text.isOneOf(end, "./~") && text.at(end + 1) > ' ')) {
            int tokenEnd = TokenFormats.read(text, start, end, findings);
            if (tokenEnd > start) {
                return Math.max(end, tokenEnd);
            }
        }
        if (end - start <= LONGEST_NAME) {
            int roles = Words.roles(text, start, end);
            if ((roles & Words.PROGRAM) != 0) {
                Commands.read(text, start, end, findings);
            }
            if (!plain || (roles & Words.TELLING) != 0) {
                Name name = Name.of(text, start, text.skipBack(end, "-_", 2));
                if (name != null) {
                    Phrases.read(text, name, findings);
                }
            }
        }
        return end;
    }
}
