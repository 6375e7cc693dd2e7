package dev.repomem.web;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** An entry's fields as plain texts. A list has an item to a line, but for the tags. */
final class FieldTexts {
    private FieldTexts() {}

    /** Returns the fields that are not at their default, without those that name the entry or date it. */
    static Map<String, String> all(Entry entry) {
        Map<String, String> texts = new LinkedHashMap<>();
        EntryFields.of(entry).forEach((field, value) -> texts.put(field, textOf(value)));
        texts.replace("tags", String.join(", ", entry.tags()));
        texts.replace("files", textOf(entry.files().stream().map(Anchor::path).toList()));
        texts.keySet().removeAll(Set.of("id", "created"));
        return texts;
    }

    /** Returns the text of a field that {@link #all} leaves out. */
    static String byDefault(String field) {
        return switch (field) {
            case "layer" -> Layer.DEEP.word();
            case "kind" -> Kind.NOTE.word();
            case "severity" -> Severity.INFO.word();
            case "status" -> Status.ACTIVE.word();
            default -> "";
        };
    }

    static String textOf(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return textOf(fields.entrySet().stream()
                    .map(field -> field.getKey() + ": " + textOf(field.getValue()))
                    .toList());
        }
        return value instanceof List<?> items
                ? items.stream().map(FieldTexts::textOf).collect(Collectors.joining("\n"))
                : value.toString();
    }
}
