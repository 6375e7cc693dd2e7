package dev.repomem.setup;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JSON object as a person wrote it. An edit splices new text in, indented like the rest, and every other character
 * stays: writing a parsed tree back would reformat the file and respell its numbers.
 */
final class JsonText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern FIRST_INDENT = Pattern.compile("\n([ \t]+)\\S");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final String mark;
    private final String text;
    private final JsonNode tree;

    private record Span(int start, int end) {}

    private JsonText(String mark, String text) throws IOException {
        this.mark = mark;
        this.text = text;
        this.tree = JSON.readTree(text);
    }

    /**
     * Blank text counts as an empty object.
     *
     * @throws IOException with the line and cause, if the text is not one JSON object or repeats a key
     */
    static JsonText parse(String source) throws IOException {
        String mark = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        String text = source.substring(mark.length());
        try {
            JsonText json = new JsonText(mark, text.isBlank() ? "{}\n" : text);
            if (!json.tree.isObject()) {
                throw new IOException("it does not hold a JSON object");
            }
            return json;
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            // What follows the first bracket or colon is advice for programmers.
            String cause = e.getOriginalMessage().split(" \\(|: ", 2)[0];
            throw new IOException(
                    "it is not valid JSON" + (place == null ? "" : " at line " + place.getLineNr()) + ": " + cause, e);
        }
    }

    /** Returns the value at a JSON pointer, or the missing node. */
    JsonNode at(String pointer) {
        return tree.at(pointer);
    }

    /** Sets an object's member, making the objects above it that are missing. A new member goes last. */
    JsonText set(String pointer, JsonNode value) throws IOException {
        JsonPointer member = JsonPointer.compile(pointer);
        if (tree.at(member).equals(value)) {
            return this;
        }
        if (!tree.at(member).isMissingNode()) {
            Span old = span(pointer);
            return splice(old, render(value, indentAt(old.start())));
        }
        String parent = member.head().toString();
        String key = member.last().getMatchingProperty();
        if (at(parent).isMissingNode()) {
            return set(parent, JSON.createObjectNode().set(key, value));
        }
        if (!at(parent).isObject()) {
            throw new IOException("its " + parent + " is not an object");
        }
        return insert(parent, JSON.writeValueAsString(key) + ": ", value);
    }

    /** Adds to the end of an array, making it if it is missing. */
    JsonText append(String pointer, JsonNode value) throws IOException {
        if (at(pointer).isMissingNode()) {
            return set(pointer, JSON.createArrayNode().add(value));
        }
        if (!at(pointer).isArray()) {
            throw new IOException("its " + pointer + " is not a list");
        }
        return insert(pointer, "", value);
    }

    /** Removes a member or an item, with the comma and space that {@link #set} or {@link #append} gave it. */
    JsonText remove(String pointer) throws IOException {
        Span container = span(JsonPointer.compile(pointer).head().toString());
        int open = container.start() + 1;
        int close = container.end() - 1;
        Span member = span(pointer, true);
        int before = text.substring(0, member.start()).stripTrailing().length();
        int after = text.length() - text.substring(member.end()).stripLeading().length();
        if (before > open) {
            return splice(new Span(before - 1, member.end()), "");
        }
        int next = text.length() - text.substring(after + 1).stripLeading().length();
        return splice(after == close ? new Span(open, close) : new Span(member.start(), next), "");
    }

    JsonText removeIfEmpty(String pointer) throws IOException {
        return at(pointer).isContainerNode() && at(pointer).isEmpty() ? remove(pointer) : this;
    }

    String text() {
        return mark + text;
    }

    private JsonText insert(String container, String label, JsonNode value) throws IOException {
        Span span = span(container);
        int close = span.end() - 1;
        int afterLast = text.substring(0, close).stripTrailing().length();
        String outer = indentAt(span.start());
        String inner = outer + indentStep();
        String line = lineEnd() + inner + label + render(value, inner);
        if (at(container).isEmpty()) {
            return splice(new Span(afterLast, close), line + lineEnd() + outer);
        }
        boolean onOneLine = !text.substring(span.start(), close).contains("\n");
        return splice(new Span(afterLast, afterLast), onOneLine ? ", " + label + value : "," + line);
    }

    private JsonText splice(Span span, String replacement) throws IOException {
        return new JsonText(mark, text.substring(0, span.start()) + replacement + text.substring(span.end()));
    }

    private Span span(String pointer) throws IOException {
        return span(pointer, false);
    }

    private Span span(String pointer, boolean withKey) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean isKey = token == JsonToken.FIELD_NAME;
                boolean starts = isKey ? withKey : !token.isStructEnd();
                if (starts
                        && parser.getParsingContext().pathAsPointer().toString().equals(pointer)) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    if (isKey) {
                        parser.nextToken();
                    }
                    parser.skipChildren().finishToken();
                    return new Span(start, (int) parser.currentLocation().getCharOffset());
                }
            }
        }
        throw new IllegalArgumentException("No value at " + pointer);
    }

    private String render(JsonNode value, String indent) throws IOException {
        DefaultIndenter indenter = new DefaultIndenter(indentStep(), lineEnd() + indent);
        return JSON.writer(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                                .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter))
                .writeValueAsString(value);
    }

    private String indentAt(int offset) {
        String line = text.substring(text.lastIndexOf('\n', offset) + 1, offset);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private String indentStep() {
        Matcher first = FIRST_INDENT.matcher(text);
        return first.find() ? first.group(1) : "  ";
    }

    private String lineEnd() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }
}
