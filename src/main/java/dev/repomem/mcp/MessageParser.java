package dev.repomem.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.PARSE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a line or an HTTP body as a JSON-RPC message. Its complaints never quote it, as it may hold a credential. */
final class MessageParser {
    private static final int MAX_DEPTH = 20;

    /** Without this limit, 8 MiB of empty objects would become hundreds of megabytes of maps. */
    private static final int MAX_TOKENS = 100_000;

    private static final int WEIGHT_OF_TOKEN = 64;
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build();

    private MessageParser() {}

    static Message parse(byte[] line) {
        return parse(line, "line", "on a line of its own");
    }

    static Message parseBody(byte[] body) {
        return parse(body, "body", "in a request of its own");
    }

    private static Message parse(byte[] line, String unit, String alone) {
        CharBuffer text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(line));
        } catch (CharacterCodingException e) {
            return invalid(line, PARSE_ERROR, "The " + unit + " is not valid UTF-8");
        }
        int start = text.hasRemaining() && text.get(0) == BYTE_ORDER_MARK ? 1 : 0;
        try (JsonParser parser = JSON.createParser(text.array(), start, text.limit() - start)) {
            Object value = document(parser);
            if (value instanceof Map<?, ?> members) {
                return message(members, 2L * text.limit() + WEIGHT_OF_TOKEN * parser.currentTokenCount());
            }
            return new Message.Invalid(
                    null,
                    INVALID_REQUEST,
                    value instanceof List
                            ? "Batches are not supported: send each message " + alone
                            : "A message must be a JSON object");
        } catch (StreamConstraintsException e) {
            return invalid(
                    line,
                    INVALID_REQUEST,
                    "The message is past a limit: " + MAX_DEPTH + " levels of nesting, " + MAX_TOKENS
                            + " keys and values, or the length of a key or number");
        } catch (IOException e) {
            return invalid(line, PARSE_ERROR, "The " + unit + " is not valid JSON: send each message whole, " + alone);
        }
    }

    /** Returns the id that a scanner has found, if it is one that a reply can carry. */
    static @Nullable Object idIn(IdScanner scanner) {
        try (JsonParser parser = JSON.createParser(scanner.id().orElse("null"))) {
            return asId(document(parser));
        } catch (IOException notAnId) {
            return null;
        }
    }

    private static Message invalid(byte[] line, int code, String problem) {
        IdScanner scanner = new IdScanner();
        scanner.scan(line, 0, line.length);
        return new Message.Invalid(idIn(scanner), code, problem);
    }

    private static Message message(Map<?, ?> members, long weight) {
        Object id = asId(members.get("id"));
        if (!members.containsKey("method") && (members.containsKey("result") || members.containsKey("error"))) {
            return new Message.Response(id, members.get("result"));
        }
        if (!"2.0".equals(members.get("jsonrpc"))) {
            return new Message.Invalid(id, INVALID_REQUEST, "A message needs \"jsonrpc\": \"2.0\"");
        }
        if (!(members.get("method") instanceof String method)) {
            return new Message.Invalid(id, INVALID_REQUEST, "A request needs a \"method\" that is a string");
        }
        if (!members.containsKey("id")) {
            return new Message.Notification(method);
        }
        if (id == null) {
            return new Message.Invalid(null, INVALID_REQUEST, "A request's \"id\" must be a string or a number");
        }
        return new Message.Request(id, method, members.get("params"), weight);
    }

    private static @Nullable Object asId(@Nullable Object value) {
        boolean isNumber = value instanceof Number number && Double.isFinite(number.doubleValue());
        return isNumber || value instanceof String ? value : null;
    }

    private static @Nullable Object document(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            throw new JsonParseException(parser, "No value");
        }
        Object value = value(parser);
        if (parser.nextToken() != null) {
            throw new JsonParseException(parser, "More than one value");
        }
        return value;
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static Map<String, @Nullable Object> object(JsonParser parser) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            parser.nextToken();
            members.put(key, value(parser));
        }
        return members;
    }

    private static List<@Nullable Object> array(JsonParser parser) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser));
        }
        return items;
    }
}
