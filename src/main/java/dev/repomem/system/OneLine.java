package dev.repomem.system;

/** Turns text from anywhere into one harmless line, for pointers, commit subjects and error messages. */
public final class OneLine {
    private static final char ESCAPE = 0x1b;

    private OneLine() {}

    /** Folds white space, and drops terminal escapes and control, invisible and direction-changing characters. */
    public static String of(String text) {
        return of(text, Integer.MAX_VALUE);
    }

    /** As {@link #of(String)}, cut to at most {@code limit} characters, of which the last is then an ellipsis. */
    public static String of(String text, int limit) {
        StringBuilder line = new StringBuilder();
        int length = 0;
        boolean gap = false;
        for (int i = 0; i < text.length() && length <= limit; ) {
            int c = text.codePointAt(i);
            i = c == ESCAPE ? endOfEscape(text, i + 1) : i + Character.charCount(c);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85) {
                gap = length > 0;
            } else if (!isHidden(c)) {
                line.append(gap ? " " : "").appendCodePoint(c);
                length += gap ? 2 : 1;
                gap = false;
            }
        }
        if (length <= limit) {
            return line.toString();
        }
        return line.substring(0, line.offsetByCodePoints(0, limit - 1)).stripTrailing() + "…";
    }

    /** Tells whether a character shows nothing, or steers a terminal or the direction of text. */
    public static boolean isHidden(int codePoint) {
        int type = Character.getType(codePoint);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                // Hangul fillers, then the tag characters and variation selectors that can spell hidden text.
                || codePoint == 0x115F
                || codePoint == 0x1160
                || codePoint == 0x3164
                || codePoint == 0xFFA0
                || (codePoint >= 0xE0000 && codePoint <= 0xE0FFF);
    }

    /** Skips the parameters and final letter of a control sequence such as {@code ESC [ 31 m}. */
    private static int endOfEscape(String text, int start) {
        if (!text.startsWith("[", start)) {
            return start;
        }
        int i = start + 1;
        while (i < text.length() && text.charAt(i) >= '0' && text.charAt(i) <= '?') {
            i++;
        }
        return i < text.length() && text.charAt(i) >= '@' && text.charAt(i) <= '~' ? i + 1 : i;
    }
}
