package dev.repomem.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Sends messages to the client, each as one whole line, through a lane of their own. Thread-safe. */
final class MessageWriter {
    private static final int WEIGHT_OF_LINE = 100;

    private interface Members {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final ObjectMapper mapper;
    private final Lane lane;
    private final OutputStream out;

    MessageWriter(ObjectMapper mapper, Lane lane, OutputStream out) {
        this.mapper = mapper;
        this.lane = lane;
        this.out = out;
    }

    void request(String id, String method) {
        send(id, json -> json.writeStringField("method", method));
    }

    void reply(Object id, JSONRPCResponse response) {
        if (response.error() == null) {
            send(id, json -> json.writeObjectField("result", response.result()));
        } else {
            error(id, response.error().code(), response.error().message());
        }
    }

    void error(@Nullable Object id, int code, String message) {
        send(id, json -> {
            json.writeObjectFieldStart("error");
            json.writeNumberField("code", code);
            json.writeStringField("message", message);
            json.writeEndObject();
        });
    }

    private void send(@Nullable Object id, Members members) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (JsonGenerator json = mapper.createGenerator(buffer)) {
            // A lone surrogate has no UTF-8 form, but survives as an escape.
            json.disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8.mappedFeature());
            json.writeStartObject();
            json.writeStringField("jsonrpc", "2.0");
            json.writeObjectField("id", id);
            members.writeTo(json);
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] line = buffer.toByteArray();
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
