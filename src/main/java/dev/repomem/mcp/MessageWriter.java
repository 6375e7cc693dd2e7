package dev.repomem.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Sends messages to the client, each as one whole line, through a lane of their own. Thread-safe. */
final class MessageWriter {
    private static final int WEIGHT_OF_LINE = 100;

    private final MessageEncoder encoder;
    private final Lane lane;
    private final OutputStream out;

    MessageWriter(ObjectMapper mapper, Lane lane, OutputStream out) {
        this.encoder = new MessageEncoder(mapper);
        this.lane = lane;
        this.out = out;
    }

    void request(String id, String method) {
        send(encoder.request(id, method));
    }

    void reply(Object id, JSONRPCResponse response) {
        send(encoder.reply(id, response));
    }

    void error(@Nullable Object id, int code, String message) {
        send(encoder.error(id, code, message));
    }

    private void send(byte[] line) {
        lane.add(WEIGHT_OF_LINE + line.length, () -> write(line));
    }

    private void write(byte[] line) throws IOException {
        out.write(line);
        out.flush();
        if (out instanceof PrintStream silent && silent.checkError()) {
            throw new IOException("The output is closed");
        }
    }
}
