package dev.repomem.secrets;

/** Finds the password in a URL and the secret part of a webhook's path. Query parameters tell by their names. */
final class Urls {
    /** A URL whose host or path has one of these in it is a credential by itself. Add a service by adding its mark. */
    private static final String[] WEBHOOK_MARKS = {
        "hooks.",
        "/hooks/",
        "/hook/",
        "hook.",
        "/webhook",
        "/build_hooks/",
        "/integrations/deploy/",
        "hc-ping.com/",
        "/with/key/",
        "events.pagerduty.com/",
        "alchemy.com/v2/",
        "infura.io/v3/",
        "quiknode.pro/"
    };

    /** Segments of a path after which a generated one grants access. */
    private static final String TELLING_SEGMENTS =
            "token key apikey api-key secret auth trigger ping push heartbeat notify ingest invite reset private ical";

    /** What a sentence calls a URL that grants access. */
    private static final String[] CAPTIONS = {"hook", "secret url", "secret link", "private url", "magic link"};

    private static final int SHORTEST_TOKEN = 20;

    private static final String HOST = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
    private static final int LONGEST = 2048;

    private Urls() {}

    /** Reads the URL whose authority starts at an offset. */
    static void read(Text text, int start, Findings findings) {
        int end = start;
        while (end < start + LONGEST && text.at(end) > ' ' && !text.isOneOf(end, "\"`") && !text.has(end, "://")) {
            end++;
        }
        if (!userInfo(text, start, end, findings)) {
            webhook(text, start, end, findings);
        }
    }

    private static boolean userInfo(Text text, int start, int end, Findings findings) {
        int colon = start;
        while (colon < end && !text.isOneOf(colon, ":/?#[")) {
            colon++;
        }
        int at = text.find('@', start, colon);
        if (at > 0 && Value.between(text, start, at).shape().isGenerated()) {
            findings.add(Findings.TOKEN, start, at);
            return true;
        }
        int port = text.skip(colon + 1, "0123456789", 5);
        if (text.at(colon) != ':' || colon == end || (port > colon + 1 && text.isOneOf(port, "/?,;"))) {
            return false;
        }
        // People leave @, # and / unescaped, so the host starts after the last @ before the path.
        at = text.find('@', colon + 1, end);
        if (at < 0) {
            return false;
        }
        for (int i = at + 1; i < end && !(text.isOneOf(i, "/?,") && i > at + 1 && isHost(text, at + 1, i)); i++) {
            at = text.at(i) == '@' ? i : at;
        }
        if (Value.between(text, start, colon).shape().isGenerated() && (at == colon + 1 || text.has(colon, ":x"))) {
            findings.add(Findings.TOKEN, start, colon);
            return true;
        }
        return findings.offerPassword(Clue.CERTAIN, Value.between(text, colon + 1, at));
    }

    private static boolean isHost(Text text, int start, int end) {
        return text.skip(start, HOST + ":", 64) >= Math.min(end, start + 64);
    }

    /** Reads {@code user:password@host} and Oracle's {@code thin:user/password@host}, back from the @. */
    static void readWithoutScheme(Text text, int at, Findings findings) {
        int start = at;
        while (start > at - 100 && text.at(start - 1) > ' ' && !text.isOneOf(start - 1, "@\"'`=(")) {
            start--;
        }
        if (text.has(start, "jdbc:oracle:")) {
            int slash = text.find('/', start, at);
            if (slash > 0) {
                findings.offerPassword(Clue.CERTAIN, Value.between(text, slash + 1, at));
            }
            return;
        }
        int colon = start;
        while (Text.isNameChar(text.at(colon))) {
            colon++;
        }
        boolean user = text.at(colon) == ':' && Text.isLetter(text.at(start)) && !text.has(start, "mailto:");
        if (!user || at - colon <= 3 || text.find('/', colon, at) >= 0 || text.find(':', colon + 1, at) >= 0) {
            return;
        }
        if (text.has(at, "@tcp(")) {
            findings.offerPassword(Clue.CERTAIN, Value.between(text, colon + 1, at));
        } else if (isServer(text, at + 1)) {
            // Without a port, this may be a label and an e-mail address.
            int hostEnd = text.skip(at + 1, HOST, 64);
            boolean port = text.at(hostEnd) == ':' && Text.isDigit(text.at(hostEnd + 1));
            findings.offerPassword(port ? Clue.IMPLIED : Clue.NEAR, Value.between(text, colon + 1, at));
        }
    }

    /** Reads {@code host:port:database:user:password}, as PostgreSQL's password file has it, from the first colon. */
    static void readPasswordFileLine(Text text, int colon, Findings findings) {
        int at = text.skip(colon + 1, "0123456789*", 5);
        if (text.at(at) != ':' || (at - colon <= 4 && !text.has(colon, ":*:"))) {
            return;
        }
        // With another port, this may be a file's name and a line number.
        boolean usual = text.has(colon, ":*:") || text.has(at - 4, "543") || text.has(at - 3, "432");
        int host = text.skipBack(colon, HOST + "*", 64);
        if (host == colon || (text.at(host - 1) > ' ' && !text.isOneOf(host - 1, "\"'`"))) {
            return;
        }
        for (int field = 0; field < 2; field++) {
            if (text.at(at) != ':' || !(Text.isLetter(text.at(at + 1)) || text.at(at + 1) == '*')) {
                return;
            }
            at = Alphabet.DOTTED.skip(text, at + 2, at + 64);
        }
        if (text.at(at) == ':') {
            findings.offerPassword(usual ? Clue.CERTAIN : Clue.IMPLIED, Value.at(text, at + 1));
        }
    }

    /** Tells a host from the version or the digest that follows a package's name. */
    private static boolean isServer(Text text, int start) {
        int dots = 0;
        for (int i = text.skip(start, "0123456789.", 15) - 1; i >= start; i--) {
            dots += text.at(i) == '.' ? 1 : 0;
        }
        return dots >= 3 || (Text.isLower(text.at(start)) && !text.has(start, "sha"));
    }

    /** Reports a webhook's path from its first generated segment on. */
    private static void webhook(Text text, int start, int urlEnd, Findings findings) {
        int end = start;
        while (end < urlEnd && (Text.isNameChar(text.at(end)) || text.isOneOf(end, "./:@%=~"))) {
            end++;
        }
        end = text.skipBack(end, "./:", 4);
        int path = text.find('/', start, end);
        if (path < 0) {
            return;
        }
        if (!isWebhook(text.slice(start, end))) {
            tokenInPath(text, start, path, end, findings);
            return;
        }
        for (int segment = path + 1; segment < end; ) {
            int segmentEnd = segment;
            while (segmentEnd < end && !text.isOneOf(segmentEnd, "/@")) {
                segmentEnd++;
            }
            Shape shape = Value.between(text, segment, segmentEnd).shape();
            boolean lastOnHookHost = segmentEnd == end && text.has(start, "hooks.");
            if (shape.isGenerated() || (lastOnHookHost && (shape == Shape.MIXED || shape == Shape.STRONG))) {
                findings.add("webhook-url", segment, end);
                return;
            }
            segment = segmentEnd + 1;
        }
    }

    /** Reports a generated segment of an unknown service's path, if the segment before it or the sentence tells. */
    private static void tokenInPath(Text text, int start, int path, int end, Findings findings) {
        int previous = path;
        for (int segment = path + 1; segment < end; ) {
            int slash = text.find('/', segment, end);
            int segmentEnd = slash < 0 ? end : slash;
            int dot = text.find('.', segment, segmentEnd);
            int valueEnd = dot < 0 ? segmentEnd : dot;
            if (valueEnd - segment >= SHORTEST_TOKEN) {
                Value value = Value.between(text, segment, Math.min(valueEnd, segment + Value.JUDGED));
                boolean named = Words.isIn(text, previous, segment - 1, TELLING_SEGMENTS);
                if (named
                        ? value.shape().isGenerated()
                        : slash < 0 && value.isScrambled() && isCalledSecret(text, start)) {
                    findings.add("webhook-url", segment, segmentEnd);
                    return;
                }
            }
            previous = segment;
            segment = segmentEnd + 1;
        }
    }

    private static boolean isCalledSecret(Text text, int url) {
        for (int at = url; at > url - 48 && text.at(at) != '\n'; at--) {
            for (String caption : CAPTIONS) {
                if (Words.is(text, at, at + caption.length(), caption)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isWebhook(String url) {
        for (String mark : WEBHOOK_MARKS) {
            int at = url.indexOf(mark);
            boolean wholeWord =
                    mark.startsWith("/") || at <= 0 || url.charAt(at - 1) == '.' || url.startsWith(".web", at - 4);
            if (at >= 0 && wholeWord) {
                // A forge's links hold a commit id and may lead to any folder.
                return !url.contains("/blob/") && !url.contains("/tree/") && !url.contains("/commit/");
            }
        }
        return false;
    }
}
