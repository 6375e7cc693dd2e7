package dev.repomem.hook;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a JSON value, and no further. Setting up Jackson takes a seventh of the hook that runs before each command, which
 * is why this exists. It lets pass some of what JSON forbids, such as a line break in a string.
 */
final class InputReader {
    private static final int DEEPEST = 200;
    private static final int END = -1;

    private final Reader in;
    private final char[] buffer = new char[8192];
    private int at;
    private int filled;

    /** The text is not JSON. */
    static final class Malformed extends IOException {
        private static final long serialVersionUID = 1;
    }

    InputReader(Reader in) {
        this.in = in;
    }

    /** Skips white space and byte-order marks, and tells whether nothing follows. */
    boolean isAtEnd() throws IOException {
        return peekToken() == END;
    }

    Input value() throws IOException {
        return value(0);
    }

    private Input value(int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new Malformed();
        }
        if (takes('{')) {
            Map<String, Input> fields = new HashMap<>();
            for (boolean more = !takes('}'); more; more = continuesUntil('}')) {
                String name = string();
                require(':');
                fields.put(name, value(depth + 1));
            }
            return new Input("", List.of(), fields);
        }
        if (takes('[')) {
            List<Input> items = new ArrayList<>();
            for (boolean more = !takes(']'); more; more = continuesUntil(']')) {
                items.add(value(depth + 1));
            }
            return new Input("", items, Map.of());
        }
        return new Input(peekToken() == '"' ? string() : word(), List.of(), Map.of());
    }

    private boolean continuesUntil(char closer) throws IOException {
        if (takes(',')) {
            return true;
        }
        require(closer);
        return false;
    }

    private String string() throws IOException {
        require('"');
        StringBuilder text = new StringBuilder();
        for (char c = take(); c != '"'; c = take()) {
            text.append(c == '\\' ? escaped(take()) : c);
        }
        return text.toString();
    }

    private char escaped(char letter) throws IOException {
        int known = "\"\\/bfnrt".indexOf(letter);
        if (known >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(known);
        }
        int code = 0;
        for (int i = 0; i < 4; i++) {
            int digit = letter == 'u' ? Character.digit(take(), 16) : -1;
            if (digit < 0) {
                throw new Malformed();
            }
            code = code * 16 + digit;
        }
        return (char) code;
    }

    /** Returns a number or a boolean as it is written, and null as empty. */
    private String word() throws IOException {
        boolean number = "-0123456789".indexOf(peek()) >= 0;
        String allowed = number ? "-+.eE0123456789" : "aeflnrstu";
        StringBuilder letters = new StringBuilder();
        while (allowed.indexOf(peek()) >= 0) {
            letters.append(take());
        }
        String word = letters.toString();
        if (!number && !List.of("true", "false", "null").contains(word)) {
            throw new Malformed();
        }
        return word.equals("null") ? "" : word;
    }

    private void require(char wanted) throws IOException {
        if (!takes(wanted)) {
            throw new Malformed();
        }
    }

    private boolean takes(char wanted) throws IOException {
        boolean found = peekToken() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private char take() throws IOException {
        if (peek() == END) {
            throw new Malformed();
        }
        return buffer[at++];
    }

    private int peekToken() throws IOException {
        while (" \t\r\n\uFEFF".indexOf(peek()) >= 0) {
            at++;
        }
        return peek();
    }

    private int peek() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, in.read(buffer));
        }
        return filled == 0 ? END : buffer[at];
    }
}
