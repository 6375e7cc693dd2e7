package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Writes the JSON that several hosts read alike. */
final class Answers {
    /** Past 10,000 characters (Claude Code, Cursor) or bytes (Codex), a host keeps only a part of its own choosing. */
    private static final int MOST_BYTES = 10_000;

    private static final String CUT = "\n(Cut to fit; memory_search finds the rest.)";

    private Answers() {}

    static String context(String event, String text) {
        return "{\"hookSpecificOutput\":{\"hookEventName\":" + quoted(event) + ",\"additionalContext\":" + quoted(text)
                + "}}";
    }

    static String decision(String decision, String reason) {
        return "{\"decision\":" + quoted(decision) + ",\"reason\":" + quoted(reason) + "}";
    }

    /** Returns a JSON string that every host takes whole. */
    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : fitted(text).toCharArray()) {
            if (c == '"' || c == '\\' || c == '\n') {
                json.append('\\').append(c == '\n' ? 'n' : c);
            } else if (c < ' ') {
                json.append(c < 0x10 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }

    private static String fitted(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length <= MOST_BYTES) {
            return text;
        }
        String head = new String(bytes, 0, MOST_BYTES - CUT.length(), UTF_8);
        int lineEnd = head.lastIndexOf('\n');
        return head.substring(0, lineEnd > head.length() / 2 ? lineEnd : head.offsetByCodePoints(head.length(), -1))
                + CUT;
    }
}
