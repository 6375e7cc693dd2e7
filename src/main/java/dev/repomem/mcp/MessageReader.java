package dev.repomem.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits the client's input into lines, and makes exactly one {@link Message} of each. For one thread. */
final class MessageReader {
    static final int MAX_LINE_BYTES = 8 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private boolean ended;

    MessageReader(InputStream in) {
        this.in = in;
    }

    /** Waits for the next line, of which the last needs no line break. Returns null when the input has ended. */
    @Nullable
    Message next() throws IOException {
        if (!fill()) {
            return null;
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (fill()) {
            int end = endOfLine();
            if (line.size() + end - position > MAX_LINE_BYTES) {
                return skipLongLine(line.toByteArray());
            }
            line.write(buffer, position, end - position);
            if (advancePast(end)) {
                break;
            }
        }
        return MessageParser.parse(line.toByteArray());
    }

    /** Looks through the rest without keeping it, since many clients put the id last. */
    private Message skipLongLine(byte[] start) throws IOException {
        IdScanner scanner = new IdScanner();
        scanner.scan(start, 0, start.length);
        while (fill()) {
            int end = endOfLine();
            scanner.scan(buffer, position, end);
            if (advancePast(end)) {
                break;
            }
        }
        return new Message.Invalid(
                MessageParser.idIn(scanner),
                INVALID_REQUEST,
                "The message is longer than the limit of " + (MAX_LINE_BYTES >> 20) + " MiB");
    }

    private boolean fill() throws IOException {
        while (position == limit && !ended) {
            int count = in.read(buffer);
            ended = count < 0;
            position = 0;
            limit = Math.max(count, 0);
        }
        return position < limit;
    }

    private int endOfLine() {
        int end = position;
        while (end < limit && buffer[end] != '\n') {
            end++;
        }
        return end;
    }

    /** Tells whether a line break was passed, as opposed to the end of the buffer. */
    private boolean advancePast(int end) {
        position = Math.min(end + 1, limit);
        return end < limit;
    }
}
