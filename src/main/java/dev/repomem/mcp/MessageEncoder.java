package dev.repomem.mcp;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Turns a message for the client into one line of JSON. Thread-safe. */
final class MessageEncoder {
    private interface Members {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final ObjectMapper mapper;

    MessageEncoder(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    byte[] request(String id, String method) {
        return encode(id, json -> json.writeStringField("method", method));
    }

    byte[] reply(Object id, JSONRPCResponse response) {
        return response.error() == null
                ? encode(id, json -> json.writeObjectField("result", response.result()))
                : error(id, response.error().code(), response.error().message());
    }

    byte[] error(@Nullable Object id, int code, String message) {
        return encode(id, json -> {
            json.writeObjectFieldStart("error");
            json.writeNumberField("code", code);
            json.writeStringField("message", message);
            json.writeEndObject();
        });
    }

    private byte[] encode(@Nullable Object id, Members members) {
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
        return buffer.toByteArray();
    }
}
