package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.entry.Entry;
import dev.repomem.memory.Opened;
import dev.repomem.system.Digest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The fields of the edit form, and which of them a person has touched.
 *
 * <p>A browser does not send every text back as it got it. So each field travels with a digest of what it would send if
 * left alone, and only those that differ from theirs are saved. That holds even after the entry has changed meanwhile.
 */
final class EditForm {
    private static final List<String> LINES = List.of("summary", "tags");
    private static final List<String> TEXTS = List.of("content", "why", "apply");
    private static final List<String> LISTS = List.of("files", "on_commands", "on_paths");
    private static final List<String> CHOICES = List.of("kind", "scope", "severity", "layer");
    private static final List<String> FIELDS =
            Stream.of(LINES, TEXTS, LISTS, CHOICES).flatMap(List::stream).toList();

    record Seal(String name, String digest) {}

    private EditForm() {}

    /** Returns each field as an untouched form would send it. */
    static Map<String, String> of(Opened opened) {
        Entry entry = opened.entry();
        Map<String, String> all = FieldTexts.all(entry);
        all.putAll(Map.of(
                "kind", entry.kind().word(),
                "scope", opened.card().scope().word(),
                "severity", entry.severity().word(),
                "layer", entry.layer().word()));
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : FIELDS) {
            // Neither a NUL nor half a surrogate pair survives the way through HTML.
            String text = new String(all.getOrDefault(field, "").getBytes(UTF_8), UTF_8)
                    .replace('\0', '\uFFFD')
                    .replaceAll("\r\n?", "\n");
            fields.put(field, LINES.contains(field) ? text.replace('\n', ' ') : text);
        }
        return fields;
    }

    static List<Seal> seals(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> new Seal("was_" + field.getKey(), Digest.of(field.getValue())))
                .toList();
    }

    static Map<String, String> touched(Form form) {
        Map<String, String> touched = new LinkedHashMap<>();
        for (String field : FIELDS) {
            form.find(field)
                    .filter(text -> !Digest.of(text).equals(form.text("was_" + field)))
                    .ifPresent(text -> touched.put(field, text));
        }
        return touched;
    }

    static Map<String, Object> arguments(Map<String, String> touched) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        touched.forEach((field, text) ->
                arguments.put(field, LISTS.contains(field) ? text.lines().toList() : text));
        return arguments;
    }
}
