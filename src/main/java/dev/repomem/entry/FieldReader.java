package dev.repomem.entry;

import dev.repomem.system.UserError;
import dev.repomem.yaml.Document;
import dev.repomem.yaml.Node;
import dev.repomem.yaml.YamlException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads typed values from one map of an entry file, in every spelling that has one meaning. */
final class FieldReader {
    private static final Pattern NUMBER = Pattern.compile("\\+?([0-9]+[.,]?[0-9]*+|[.,][0-9]+)([eE][-+]?[0-9]+)?+");

    private final Document document;
    private final Node.Fields map;
    private final Map<String, Node> known = new HashMap<>();
    private final Map<String, Object> unknown = new LinkedHashMap<>();

    FieldReader(Document document, Node.Fields map, List<String> keys) throws YamlException {
        this.document = document;
        this.map = map;
        for (Map.Entry<String, Node> field : map.fields().entrySet()) {
            String key = EntryFields.SCHEMA.keyFor(field.getKey());
            Node value = field.getValue();
            if (!keys.contains(key)) {
                unknown.put(field.getKey(), value.plain());
                continue;
            }
            Node first = known.putIfAbsent(key, value);
            if (first != null && !first.plain().equals(value.plain())) {
                throw YamlException.repeatedKey(key, first, value);
            }
        }
    }

    Map<String, Object> unknown() {
        return unknown;
    }

    /** Returns the key's value, which is {@link Node.Nothing} at the map's line if the key is absent. */
    Node node(String key) {
        Node value = known.get(key);
        return value != null ? value : new Node.Nothing(map.line());
    }

    YamlException refusal(String key, String problem) {
        return new YamlException(node(key).line(), "'" + key + "' " + problem);
    }

    /** Reads free text, of which a {@code #} may be meant as a part. */
    String text(String key) throws YamlException {
        return text(key, node(key));
    }

    String text(String key, Node value) throws YamlException {
        if (document.seemsCutShort(value)) {
            throw new YamlException(
                    value.line(),
                    "YAML would drop the rest of '" + key + "' from its '#' on; put the value in quotes,"
                            + " or a space after the '#' of a comment");
        }
        return scalar(key, value);
    }

    /** Reads a value that never holds a {@code #}, without the white space around it. */
    String word(String key) throws YamlException {
        return trimmed(scalar(key, node(key)));
    }

    /** Unlike {@link String#strip}, takes off no-break spaces too. */
    private static String trimmed(String text) {
        String spaced = text.replace('\u00A0', ' ');
        return spaced.isBlank()
                ? ""
                : text.substring(
                        spaced.length() - spaced.stripLeading().length(),
                        spaced.stripTrailing().length());
    }

    private static String scalar(String key, Node value) throws YamlException {
        if (value instanceof Node.Items || value instanceof Node.Fields) {
            String found = value instanceof Node.Items ? "a list" : "keys and values";
            throw new YamlException(
                    value.line(),
                    "'" + key + "' has " + found + " where text belongs; put it in quotes, or in a block under '|'");
        }
        return value instanceof Node.Text text ? text.value() : "";
    }

    /** Reads a list, or text that has an item on each line. */
    List<String> lines(String key) throws YamlException {
        return list(key, "\n");
    }

    /** Reads a list, or text with commas between the items. */
    List<String> words(String key) throws YamlException {
        return list(key, ",");
    }

    private List<String> list(String key, String separator) throws YamlException {
        if (!(node(key) instanceof Node.Items list)) {
            String text = text(key);
            return text.isEmpty()
                    ? List.of()
                    : Arrays.stream(text.replace("\n", separator).split(separator))
                            .map(FieldReader::trimmed)
                            .filter(item -> !item.isEmpty())
                            .toList();
        }
        List<String> items = new ArrayList<>();
        for (Node item : list.items()) {
            String text = text(key, item);
            if (item instanceof Node.Text) {
                items.add(text);
            }
        }
        return items;
    }

    <K extends Enum<K> & Keyword> K keyword(String key, K fallback) throws YamlException {
        K value = keyword(key, fallback.getDeclaringClass());
        return value != null ? value : fallback;
    }

    <K extends Enum<K> & Keyword> @Nullable K keyword(String key, Class<K> type) throws YamlException {
        String word = word(key);
        try {
            return word.isEmpty() ? null : Keyword.parse(type, word);
        } catch (UserError e) {
            String shown = word.matches("[A-Za-z][a-z-]{0,15}") ? " '" + word + "'" : "";
            throw new YamlException(
                    node(key).line(),
                    "unknown " + key + shown + "; use one of: " + String.join(", ", Keyword.words(type)));
        }
    }

    boolean flag(String key) throws YamlException {
        return switch (word(key).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "on", "1" -> true;
            case "false", "no", "n", "off", "0", "" -> false;
            default -> throw refusal(key, "must be true or false");
        };
    }

    /** Reads a number from 0 to 1, which may have a decimal comma or be a percentage. */
    @Nullable
    Double fraction(String key) throws YamlException {
        String word = word(key);
        if (word.isEmpty()) {
            return null;
        }
        boolean percent = word.endsWith("%");
        String digits = percent ? word.substring(0, word.length() - 1).strip() : word;
        if (digits.length() <= Limits.NUMBER_LENGTH && NUMBER.matcher(digits).matches()) {
            double value = Double.parseDouble(digits.replace(',', '.')) / (percent ? 100 : 1);
            if (value <= 1) {
                return value;
            }
        }
        throw refusal(key, "must be a number from 0 to 1");
    }

    @Nullable
    Instant date(String key) throws YamlException {
        String word = word(key);
        try {
            return word.isEmpty() ? null : Dates.parse(word);
        } catch (UserError e) {
            throw refusal(
                    key, "cannot be read. " + e.problem() + ". " + e.hint().orElse(""));
        }
    }
}
