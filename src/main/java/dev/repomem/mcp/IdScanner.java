package dev.repomem.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the id in a line that a parser gives up on, so that the error reaches the request that waits for it. It follows
 * only quotes and brackets, and so needs the same little memory for a line of any length or depth.
 */
final class IdScanner {
    private static final int MAX_PIECE_BYTES = 1024;

    /** The key or value being read, directly inside the outermost brackets. */
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();

    private String key = "";
    private @Nullable String id;
    private boolean isResponse;
    private long depth;
    private boolean inString;
    private boolean escaped;

    void scan(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            scan(bytes[i]);
        }
    }

    /** Returns the JSON text of the id. A response has none here: its id is ours, and names no request of the client. */
    Optional<String> id() {
        return isResponse ? Optional.empty() : Optional.ofNullable(id);
    }

    private void scan(byte next) {
        if (inString) {
            inString = escaped || next != '"';
            escaped = !escaped && next == '\\';
            keep(next);
        } else if (next == '{' || next == '[') {
            depth++;
        } else if (next == '}' || next == ']') {
            endValue();
            depth--;
        } else if (next == ',') {
            endValue();
        } else if (next == ':' && depth == 1) {
            key = takePiece();
            isResponse |= key.equals("\"result\"") || key.equals("\"error\"");
        } else {
            inString = next == '"';
            keep(next);
        }
    }

    private void keep(byte next) {
        if (depth == 1 && piece.size() < MAX_PIECE_BYTES) {
            piece.write(next);
        }
    }

    private void endValue() {
        if (depth == 1) {
            String value = takePiece();
            if (key.equals("\"id\"")) {
                id = value;
            }
            key = "";
        }
    }

    private String takePiece() {
        String text = piece.size() < MAX_PIECE_BYTES ? piece.toString(UTF_8).strip() : "";
        piece.reset();
        return text;
    }
}
