package dev.repomem.benchmark;

import java.util.ArrayList;
import java.util.List;

/** A Markdown table under a heading. One without rows prints as nothing. */
final class Table {
    private final String heading;
    private final String caption;
    private final List<String> columns;
    private final List<String> rows = new ArrayList<>();

    Table(String heading, String caption, List<String> columns) {
        this.heading = heading;
        this.caption = caption;
        this.columns = columns;
    }

    void add(List<String> cells) {
        rows.add(line(cells));
    }

    String markdown() {
        if (rows.isEmpty()) {
            return "";
        }
        return "\n### " + heading + "\n\n" + caption + "\n\n" + line(columns) + "|" + "---|".repeat(columns.size())
                + "\n" + String.join("", rows);
    }

    /** Says whether a target is met. A figure for search by meaning proves nothing when that did not work. */
    static String verdict(boolean isValid, boolean holds) {
        if (!isValid) {
            return "not shown";
        }
        return holds ? "yes" : "**no**";
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
