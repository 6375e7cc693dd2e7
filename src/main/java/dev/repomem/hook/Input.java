package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A JSON value from a host. Hosts change their input often, so what is missing or has another type reads as empty. */
final class Input {
    private static final Input NOTHING = new Input("", List.of(), Map.of());

    private final String text;
    private final List<Input> items;
    private final Map<String, Input> fields;

    Input(String text, List<Input> items, Map<String, Input> fields) {
        this.text = text;
        this.items = items;
        this.fields = fields;
    }

    /** Reads one value, without waiting for the stream to end. */
    static Input read(InputStream in) throws IOException {
        try {
            InputReader reader = new InputReader(new InputStreamReader(in, UTF_8));
            return reader.isAtEnd() ? NOTHING : reader.value();
        } catch (InputReader.Malformed e) {
            throw new UserError("The hook's input is not valid JSON")
                    .withHint(
                            "This command is for an agent's host to run; `repomem context` prints what it starts with.");
        }
    }

    /** Reads a text that is one value and nothing more. */
    static Input parse(String json) throws IOException {
        InputReader reader = new InputReader(new StringReader(json));
        Input value = reader.value();
        if (!reader.isAtEnd()) {
            throw new InputReader.Malformed();
        }
        return value;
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

    /** Returns every text in this value, a line each, since hosts wrap a tool's reply in many ways. */
    String allText() {
        StringBuilder all = new StringBuilder(text);
        for (Input item : items) {
            all.append(item.allText()).append('\n');
        }
        for (Map.Entry<String, Input> field : fields.entrySet()) {
            all.append(field.getKey().equals("type") ? "" : field.getValue().allText() + "\n");
        }
        return all.toString().strip();
    }

    /** Returns an object's keys, in order. */
    List<String> names() {
        return List.copyOf(new TreeSet<>(fields.keySet()));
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
        try {
            return parse(text);
        } catch (IOException plainText) {
            return this;
        }
    }
}
