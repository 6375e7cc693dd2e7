package dev.repomem.entry;

import dev.repomem.system.UserError;
import dev.repomem.yaml.Document;
import dev.repomem.yaml.Node;
import dev.repomem.yaml.YamlException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes an entry of a parsed file. {@link EntryFields} goes the other way. */
final class EntryMapper {
    private static final int LONGEST_ID = 255;

    private EntryMapper() {}

    static Entry entryOf(Document document, String fallbackId) throws YamlException {
        FieldReader fields = new FieldReader(document, document.fields(), EntryFields.KEYS);
        String content = fields.text("content");
        if (content.isBlank()) {
            throw document.fields().fields().isEmpty()
                    ? new YamlException(1, "the file is empty; an entry needs 'content'")
                    : fields.refusal("content", "is missing or empty");
        }
        return Entry.builder(id(fields, fallbackId), content)
                .summary(fields.text("summary"))
                .layer(fields.keyword("layer", Layer.DEEP))
                .kind(fields.keyword("kind", Kind.NOTE))
                .tags(tags(fields))
                .created(fields.date("created"))
                .why(fields.text("why"))
                .apply(fields.text("apply"))
                .files(files(document, fields))
                .severity(fields.keyword("severity", Severity.INFO))
                .onCommands(fields.lines("on_commands"))
                .onPaths(fields.lines("on_paths"))
                .status(fields.keyword("status", Status.ACTIVE))
                .supersedes(fields.words("supersedes"))
                .pinned(fields.flag("pinned"))
                .confidence(fields.fraction("confidence"))
                .source(fields.text("source"))
                .session(session(document, fields))
                .secrets(fields.lines("secrets"))
                .extras(fields.unknown())
                .build();
    }

    static boolean storesId(Document document) throws YamlException {
        return !new FieldReader(document, document.fields(), EntryFields.KEYS)
                .word("id")
                .isEmpty();
    }

    /** An id goes into file names and messages, and may have been pulled from anywhere. */
    private static String id(FieldReader fields, String fallback) throws YamlException {
        String stored = fields.word("id");
        String id = stored.isEmpty() ? fallback.strip() : stored;
        boolean usable = !id.isEmpty() && id.length() <= LONGEST_ID;
        for (int i = 0; usable && i < id.length(); i++) {
            char c = id.charAt(i);
            usable = c != '/' && c != '\\' && !Character.isISOControl(c);
        }
        if (!usable) {
            throw fields.refusal("id", "must be one line of at most " + LONGEST_ID + " characters, without slashes");
        }
        return id;
    }

    private static List<String> tags(FieldReader fields) throws YamlException {
        try {
            return Entry.normalTags(fields.words("tags"));
        } catch (UserError e) {
            throw new YamlException(fields.node("tags").line(), e.problem());
        }
    }

    private static List<Anchor> files(Document document, FieldReader fields) throws YamlException {
        Node value = fields.node("files");
        List<Anchor> files = new ArrayList<>();
        if (value instanceof Node.Text || value instanceof Node.Nothing) {
            for (String path : fields.lines("files")) {
                files.add(new Anchor(path, ""));
            }
            return files;
        }
        for (Node item : value instanceof Node.Items list ? list.items() : List.of(value)) {
            if (item instanceof Node.Fields map) {
                FieldReader file = new FieldReader(document, map, EntryFields.FILE_KEYS);
                if (file.node("path") instanceof Node.Nothing) {
                    throw new YamlException(item.line(), "an item of 'files' has no 'path'");
                }
                files.add(new Anchor(file.text("path"), file.text("seen")));
            } else {
                String path = fields.text("files", item);
                if (item instanceof Node.Text) {
                    files.add(new Anchor(path, ""));
                }
            }
        }
        return files;
    }

    private static @Nullable Session session(Document document, FieldReader fields) throws YamlException {
        Node value = fields.node("session");
        if (value instanceof Node.Nothing) {
            return null;
        }
        if (!(value instanceof Node.Fields map)) {
            throw fields.refusal("session", "must hold the keys " + String.join(", ", EntryFields.SESSION_KEYS));
        }
        FieldReader session = new FieldReader(document, map, EntryFields.SESSION_KEYS);
        return new Session(
                session.text("id"),
                session.text("task"),
                session.keyword("outcome", Outcome.class),
                session.lines("errors"),
                session.lines("approaches"),
                session.lines("next_steps"));
    }
}
