package dev.repomem.secrets;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what the rules of one pass report, and joins the reports that overlap. */
final class Findings {
    static final String PASSWORD = "password";
    static final String API_KEY = "api-key";
    static final String TOKEN = "token";
    static final String SECRET = "secret";

    private final Text text;
    private final List<Finding> reported = new ArrayList<>();
    private int furthest;

    Findings(Text text) {
        this.text = text;
    }

    void add(String kind, int start, int end) {
        reported.add(new Finding(kind, start, end));
        furthest = Math.max(furthest, end);
    }

    /** Returns where the last report in the text ends. */
    int furthest() {
        return furthest;
    }

    /** Reports a value if the clue is enough for it, and tells whether it was. */
    boolean offer(Clue clue, Name name, Value value) {
        boolean accepted = clue.accepts(name, text, value);
        if (accepted) {
            add(name.kind(), value.start(), value.wholeEnd());
        }
        return accepted;
    }

    /** Does the same where syntax, and not a name, says that a password belongs. */
    boolean offerPassword(Clue clue, Value value) {
        return offer(clue, Name.ofPassword(value.start(), value.start()), value);
    }

    /** Returns the findings in order. Where rules overlap, the span is their union and a vendor's name wins. */
    List<Finding> joined() {
        sort(reported);
        List<Finding> joined = new ArrayList<>();
        int next = 0;
        while (next < reported.size()) {
            Finding first = reported.get(next++);
            String kind = first.kind();
            int end = first.end();
            while (next < reported.size() && reported.get(next).start() < end) {
                Finding other = reported.get(next++);
                kind = isGeneral(kind) && !isGeneral(other.kind()) ? other.kind() : kind;
                end = Math.max(end, other.end());
            }
            if (first.start() < end && text.find(Text.MARK, first.start(), end) < 0) {
                joined.add(new Finding(kind, first.start(), end));
            }
        }
        return joined;
    }

    private static boolean isGeneral(String kind) {
        return kind.equals(PASSWORD) || kind.equals(API_KEY) || kind.equals(TOKEN) || kind.equals(SECRET);
    }

    static void sort(List<Finding> findings) {
        if (findings.size() > 1) {
            findings.sort(new ByStart());
        }
    }

    private static final class ByStart implements Comparator<Finding> {
        @Override
        public int compare(Finding one, Finding other) {
            return Integer.compare(one.start(), other.start());
        }
    }
}
