package dev.repomem.memory;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.repomem.entry.Keyword;
import dev.repomem.entry.Limits;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The named values of one call. Models are sloppy callers, so every form with one meaning is accepted: a list as a
 * JSON string, a number or boolean as text. {@code null} means not given. A value with no such meaning is a
 * {@link UserError}.
 */
public final class Arguments {
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** Takes strings, numbers, booleans and lists of them. */
    public Arguments(Map<String, ? extends @Nullable Object> given) {
        for (Map.Entry<String, ? extends @Nullable Object> argument : given.entrySet()) {
            Object value = argument.getValue();
            if (value != null) {
                values.put(argument.getKey(), value);
            }
        }
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(value -> scalar(name, value));
    }

    /** Returns a text that was given and is not blank, without the white space around it. */
    public Optional<String> word(String name) {
        return text(name).map(String::strip).filter(word -> !word.isEmpty());
    }

    public Optional<Boolean> flag(String name) {
        return text(name).map(text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> true;
            case "false", "no", "0", "" -> false;
            default -> throw wrong(name, "true or false");
        });
    }

    public String required(String name) {
        return word(name)
                .orElseThrow(() -> new UserError("'" + name + "' is missing or empty").withHint("Call again with it."));
    }

    Optional<Double> number(String name) {
        Optional<String> word = word(name);
        // Parsing takes quadratic time.
        if (word.isPresent() && word.get().length() > Limits.NUMBER_LENGTH) {
            throw wrong(name, "a number");
        }
        try {
            return word.map(digits -> new BigDecimal(digits).doubleValue());
        } catch (NumberFormatException e) {
            throw wrong(name, "a number");
        }
    }

    <K extends Enum<K> & Keyword> Optional<K> keyword(String name, Class<K> type) {
        return word(name).map(word -> Keyword.parse(type, word));
    }

    /** Returns a list whose items may hold commas, as commands and paths do. */
    Optional<List<String>> list(String name) {
        return Optional.ofNullable(values.get(name))
                .map(value -> items(name, value).stream()
                        .map(String::strip)
                        .filter(item -> !item.isEmpty())
                        .toList());
    }

    /** Returns tags or ids, which commas may separate. */
    Optional<List<String>> words(String name) {
        return list(name)
                .map(items -> items.stream()
                        .flatMap(item -> Arrays.stream(unbracketed(item).split(",", -1)))
                        .map(item -> item.strip().replaceAll("^(['\"])(.*)\\1$", "$2"))
                        .filter(item -> !item.isBlank())
                        .toList());
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    /** Leaves out the empty values, which only an update takes to mean "clear the field". */
    Arguments withoutEmpty() {
        Arguments copy = new Arguments(values);
        copy.values
                .values()
                .removeIf(value ->
                        value.toString().isBlank() || value.toString().strip().equals("[]"));
        return copy;
    }

    public Arguments without(Set<String> names) {
        Arguments copy = new Arguments(values);
        copy.values.keySet().removeAll(names);
        return copy;
    }

    /** Refuses what a write does not understand, so that {@code private: true} is never committed to the team. */
    void allowOnly(Collection<String> known) {
        allowOnly(known, "");
    }

    /** As above, with more to say after the list of arguments. */
    void allowOnly(Collection<String> known, String advice) {
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new UserError("Unknown argument '" + OneLine.of(name, 40) + "', so nothing was changed")
                        .withHint("The arguments are: " + String.join(", ", known) + "." + advice);
            }
        }
    }

    private static List<String> items(String name, Object value) {
        if (value instanceof Collection<?> list) {
            List<String> items = new ArrayList<>();
            for (Object item : list) {
                if (item != null) {
                    items.add(scalar(name, item));
                }
            }
            return items;
        }
        String text = scalar(name, value);
        return jsonList(text).orElse(List.of(text));
    }

    private static Optional<List<String>> jsonList(String text) {
        if (!text.stripLeading().startsWith("[")) {
            return Optional.empty();
        }
        // Python prints a list with single quotes.
        JsonFactory json = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                .build();
        try (JsonParser parser = json.createParser(text)) {
            List<String> items = new ArrayList<>();
            parser.nextToken();
            for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                if (token == null || !token.isScalarValue()) {
                    return Optional.empty();
                }
                if (token != JsonToken.VALUE_NULL) {
                    items.add(parser.getText());
                }
            }
            return parser.nextToken() == null ? Optional.of(items) : Optional.empty();
        } catch (IOException notJson) {
            // Such as the path [id]/page.tsx.
            return Optional.empty();
        }
    }

    /** Opens a list written as Python or YAML would: {@code ['a', 'b']}, {@code [a, b]}. */
    private static String unbracketed(String item) {
        return item.startsWith("[") && item.endsWith("]") ? item.substring(1, item.length() - 1) : item;
    }

    private static String scalar(String name, Object value) {
        if (value instanceof Collection<?> || value instanceof Map<?, ?>) {
            throw wrong(name, "plain text, not a nested list or object");
        }
        String text = value.toString();
        if (text.length() > Limits.FILE_BYTES && !name.equals("query")) {
            throw new UserError("'" + name + "' is over the limit of 1 MiB for an entry")
                    .withHint("Keep what a later reader needs, and name the file that holds the rest.");
        }
        return text;
    }

    private static UserError wrong(String name, String expected) {
        return new UserError("'" + name + "' must be " + expected).withHint("Call again with that corrected.");
    }
}
