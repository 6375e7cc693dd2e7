package dev.repomem.exchange;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks into parsed JSON and front matter, in which any value may have any type. */
final class Values {
    private Values() {}

    /** Returns a scalar's text, and nothing for a list, a map or null. */
    static String text(@Nullable Object value) {
        return value == null || value instanceof Map || value instanceof List ? "" : value.toString();
    }

    /** Returns the text of the first of these keys that has any. */
    static String text(Map<?, ?> fields, String... keys) {
        return Arrays.stream(keys)
                .map(key -> text(fields.get(key)).strip())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Returns a list's items, or a single value as the only one. */
    static List<?> items(@Nullable Object value) {
        return value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    }

    /** Returns a map as an entry file holds one: without nulls, and with every scalar as text. */
    static Map<String, Object> plain(Map<?, ?> fields) {
        Map<String, Object> plain = new LinkedHashMap<>();
        fields.forEach((key, value) -> {
            if (value != null) {
                plain.put(String.valueOf(key), plainValue(value));
            }
        });
        return plain;
    }

    private static Object plainValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return plain(fields);
        }
        return value instanceof List<?> list
                ? list.stream().map(Values::plainValue).toList()
                : text(value);
    }
}
