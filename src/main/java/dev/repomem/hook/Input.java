package dev.repomem.hook;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A JSON value from a host. Hosts change their input often, so what is missing or has another type reads as empty. */
final class Input {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Input NOTHING = new Input("", List.of(), Map.of());

    private final String text;
    private final List<Input> items;
    private final Map<String, Input> fields;

    private Input(String text, List<Input> items, Map<String, Input> fields) {
        this.text = text;
        this.items = items;
        this.fields = fields;
    }

    /** Reads one value, without waiting for the stream to end. */
    static Input read(InputStream in) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            return parser.nextToken() == null ? NOTHING : valueAt(parser);
        } catch (JacksonException e) {
            throw new UserError("The hook's input is not valid JSON")
                    .withHint(
                            "This command is for an agent's host to run; `repomem context` prints what it starts with.");
        }
    }

    Input get(String name) {
        return fields.getOrDefault(name, NOTHING);
    }

    /** Returns a string, number or boolean as text. */
    String text() {
        return text;
    }

    /** Returns the text of the first of these fields that has any. */
    String text(String... names) {
        for (String name : names) {
            if (!get(name).text.isEmpty()) {
                return get(name).text;
            }
        }
        return "";
    }

    boolean isTrue(String name) {
        return get(name).text.equals("true");
    }

    /** Returns a list's items. Any other value counts as a list of one. */
    List<Input> items() {
        return text.isEmpty() && fields.isEmpty() ? items : List.of(this);
    }

    /** Returns the list or object that this text encodes, or else this value. */
    Input decoded() {
        if (!text.startsWith("[") && !text.startsWith("{")) {
            return this;
        }
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            Input value = valueAt(parser);
            return parser.nextToken() == null ? value : this;
        } catch (IOException plainText) {
            return this;
        }
    }

    private static Input valueAt(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Input> fields = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                fields.put(name, valueAt(parser));
            }
            return new Input("", List.of(), fields);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Input> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(valueAt(parser));
            }
            return new Input("", items, Map.of());
        }
        return token == JsonToken.VALUE_NULL ? NOTHING : new Input(parser.getText(), List.of(), Map.of());
    }
}
