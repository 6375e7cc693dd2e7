package dev.repomem.secrets;

/** A credential's value, and its kind. */
record Secret(String kind, String value) {
    static final String MARK_START = "[redacted: ";

    static String mark(String kind) {
        return MARK_START + kind + "]";
    }

    static Secret at(Finding finding, String text) {
        return new Secret(finding.kind(), text.substring(finding.start(), finding.end()));
    }

    /** Leaves the value out, so that it cannot reach a log or an error by accident. */
    @Override
    public String toString() {
        return mark(kind);
    }
}
