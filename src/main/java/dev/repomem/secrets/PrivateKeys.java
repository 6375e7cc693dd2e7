package dev.repomem.secrets;

/** Finds armoured and PuTTY private keys, however they are wrapped, indented, quoted or cut short. */
final class PrivateKeys {
    private static final String[] HEADERS = {
        "Proc-Type:",
        "DEK-Info:",
        "Version:",
        "Comment:",
        "Charset:",
        "Subject:",
        "Encryption:",
        "Public-Lines:",
        "Private-Lines:",
        "Key-Derivation:",
        "Argon2-"
    };

    private static final String PUTTY_END = "Private-MAC:";
    private static final int SHORTEST_LINE = 16;

    /** How many chars in a row that are not key material end a key. */
    private static final int PATIENCE = 120;

    private PrivateKeys() {}

    /** Reads the block whose first word is at an offset, and returns its end, or -1 if it holds no private key. */
    static int read(Text text, int word, Findings findings) {
        boolean putty = text.at(word) == 'P';
        int start = putty ? word : text.skipBack(text.skipBack(word, " ", 1), "-", 5);
        int at = putty ? headerEnd(text, word) : labelEnd(text, word);
        if (!putty) {
            String label = text.slice(word, at);
            if (!label.contains("PRIVATE KEY") && !label.contains("SECRET KEY") && !label.contains("Static key")) {
                return -1;
            }
            start = text.at(start) == '-' ? start : word;
        }
        int end = bodyEnd(text, at);
        if (end > 0) {
            findings.add("private-key", start, end);
        }
        return end;
    }

    private static int bodyEnd(Text text, int from) {
        int end = -1;
        int at = from;
        int progress = from;
        int headers = 0;
        boolean interrupted = false;
        while (at < text.length() && at - progress < PATIENCE && text.at(at) != Text.MARK) {
            if (text.has(at, "BEGIN ") || text.has(at, "PuTTY-")) {
                break;
            } else if (text.has(at, "END ") && text.isOneOf(at - 1, "- ")) {
                int label = labelEnd(text, at);
                int dashes = text.skip(label, "-", 5);
                return end < 0 ? -1 : dashes > label ? dashes : end;
            } else if (text.has(at, PUTTY_END)) {
                return runEnd(text, text.skipBlanks(at + PUTTY_END.length()));
            } else if (headers < 16 && isHeader(text, at)) {
                headers++;
                at = headerEnd(text, at);
                progress = at;
            } else if (text.at(at) == '\\' && text.isOneOf(at + 1, "nr")) {
                at += 2;
            } else if (isBase64(text.at(at))) {
                int run = runEnd(text, at);
                if (isMaterial(text, at, run, end > 0 && !interrupted)) {
                    end = run;
                    progress = run;
                } else if (run - at > 1) {
                    if (end < 0 && interrupted) {
                        break;
                    }
                    interrupted = true;
                }
                at = run;
            } else {
                at++;
            }
        }
        return end;
    }

    private static boolean isMaterial(Text text, int start, int end, boolean continues) {
        if (end - start < SHORTEST_LINE) {
            // A key's last line may be short, but so is the first word of the next sentence.
            boolean padded = text.at(end - 1) == '=' && end - start > 1;
            return continues
                    && (padded
                            || (text.isLineEnd(end)
                                    && Spelling.of(text, start, end).readsLessThan(70)));
        }
        Spelling spelling = Spelling.of(text, start, Math.min(end, start + 64));
        return continues || (!spelling.filler && spelling.readsLessThan(70));
    }

    private static int labelEnd(Text text, int start) {
        int at = start;
        while (at < start + 48 && (Text.isAlphanumeric(text.at(at)) || text.at(at) == ' ')) {
            at++;
        }
        return at;
    }

    private static boolean isHeader(Text text, int at) {
        for (String header : HEADERS) {
            if (text.has(at, header)) {
                return true;
            }
        }
        return false;
    }

    private static int headerEnd(Text text, int start) {
        int at = start + 1;
        while (at < start + 100 && !text.isLineEnd(at) && text.at(at) != Text.MARK) {
            if (text.has(at, "---") || text.has(at, "BEGIN ") || text.has(at, "PuTTY-") || isHeader(text, at)) {
                break;
            }
            at++;
        }
        return at;
    }

    private static int runEnd(Text text, int start) {
        int at = start;
        while (isBase64(text.at(at)) || text.has(at, "\\/")) {
            at++;
        }
        return at;
    }

    private static boolean isBase64(char c) {
        return Text.isAlphanumeric(c) || c == '+' || c == '/' || c == '=';
    }
}
