package dev.repomem.entry;

import dev.repomem.yaml.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entry as the keys and values of its file. */
public final class EntryFields {
    /** The known keys, in the order of a file. */
    public static final List<String> KEYS = List.of(
            "id",
            "summary",
            "layer",
            "kind",
            "tags",
            "created",
            "content",
            "why",
            "apply",
            "files",
            "severity",
            "on_commands",
            "on_paths",
            "status",
            "supersedes",
            "pinned",
            "confidence",
            "source",
            "session",
            "secrets");

    static final List<String> FILE_KEYS = List.of("path", "seen");
    static final List<String> SESSION_KEYS = List.of("id", "task", "outcome", "errors", "approaches", "next_steps");
    static final Schema SCHEMA = schema();

    private EntryFields() {}

    /**
     * Returns a new map of the fields that are not at their default, in the file's order, and then the extras. Values
     * are strings, booleans, doubles, lists and maps.
     */
    public static Map<String, Object> of(Entry entry) {
        Map<String, Object> fields = new LinkedHashMap<>();
        put(fields, "id", entry.id());
        put(fields, "summary", entry.summary());
        put(fields, "layer", entry.layer() == Layer.DEEP ? null : entry.layer().word());
        put(fields, "kind", entry.kind() == Kind.NOTE ? null : entry.kind().word());
        put(fields, "tags", entry.tags());
        put(fields, "created", entry.created() == null ? null : entry.created().toString());
        put(fields, "content", entry.content());
        put(fields, "why", entry.why());
        put(fields, "apply", entry.apply());
        put(fields, "files", entry.files().stream().map(EntryFields::fileFields).toList());
        put(
                fields,
                "severity",
                entry.severity() == Severity.INFO ? null : entry.severity().word());
        put(fields, "on_commands", entry.onCommands());
        put(fields, "on_paths", entry.onPaths());
        put(
                fields,
                "status",
                entry.status() == Status.ACTIVE ? null : entry.status().word());
        put(fields, "supersedes", entry.supersedes());
        put(fields, "pinned", entry.pinned() ? true : null);
        put(fields, "confidence", entry.confidence());
        put(fields, "source", entry.source());
        put(fields, "session", entry.session() == null ? null : sessionFields(entry.session()));
        put(fields, "secrets", entry.secrets());
        entry.extras().forEach(fields::putIfAbsent);
        return fields;
    }

    private static Map<String, Object> fileFields(Anchor file) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("path", file.path());
        put(fields, "seen", file.seen());
        return fields;
    }

    private static Map<String, Object> sessionFields(Session session) {
        Map<String, Object> fields = new LinkedHashMap<>();
        put(fields, "id", session.id());
        put(fields, "task", session.task());
        put(
                fields,
                "outcome",
                session.outcome() == null ? null : session.outcome().word());
        put(fields, "errors", session.errors());
        put(fields, "approaches", session.approaches());
        put(fields, "next_steps", session.nextSteps());
        return fields;
    }

    private static void put(Map<String, Object> fields, String key, @Nullable Object value) {
        if (value != null && !value.equals("") && !value.equals(List.of())) {
            fields.put(key, value);
        }
    }

    private static Schema schema() {
        List<String> keys = new ArrayList<>(KEYS);
        keys.addAll(FILE_KEYS);
        keys.addAll(SESSION_KEYS);
        return new Schema(keys, Set.of("tags", "supersedes", "secrets"));
    }
}
