package dev.repomem.secrets;

/** A credential's value, and its kind. */
record Secret(String kind, String value) {
    static final String MARK_START = "[redacted: ";
    static final int LONGEST_KIND = 40;

    /** A shorter value, such as a PIN, turns up by chance in dates and ids. */
    private static final int SHORTEST_REPEAT = 6;

    static String mark(String kind) {
        return MARK_START + kind + "]";
    }

    static Secret at(Finding finding, String text) {
        return new Secret(finding.kind(), text.substring(finding.start(), finding.end()));
    }

    /** Tells whether the value can be known without the words that gave it away. */
    boolean isDistinctive() {
        return value.length() >= SHORTEST_REPEAT;
    }

    /** Tells whether a text holds the value, and hardly by chance. */
    boolean recursIn(String text) {
        return isDistinctive() && text.contains(value);
    }

    /** Leaves the value out, so that it cannot reach a log or an error by accident. */
    @Override
    public String toString() {
        return mark(kind);
    }
}
