package dev.repomem.system;

import java.util.Locale;

/** Shows a reviewer all that a line holds, where {@link OneLine} would drop what cannot be seen. */
public final class Visible {
    private static final int LINE_SEPARATOR = 0x2028;
    private static final int PARAGRAPH_SEPARATOR = 0x2029;

    private Visible() {}

    /** Spells out line breaks and control, invisible and direction-changing characters, as {@code <U+202E>}. */
    public static String of(String line) {
        StringBuilder shown = new StringBuilder();
        line.codePoints().forEach(c -> {
            if ((OneLine.isHidden(c) && c != '\t') || c == LINE_SEPARATOR || c == PARAGRAPH_SEPARATOR) {
                shown.append(String.format(Locale.ROOT, "<U+%04X>", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }
}
