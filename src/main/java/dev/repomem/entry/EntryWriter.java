package dev.repomem.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.UserError;
import dev.repomem.yaml.Document;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlEditor;
import dev.repomem.yaml.YamlException;
import dev.repomem.yaml.YamlWriter;
import java.util.Map;

/**
 * Makes the bytes of entry files, in UTF-8. It reads each one back, and throws a {@link UserError} rather than return a
 * file that is unreadable or past {@link Limits#FILE_BYTES}.
 */
public final class EntryWriter {
    private EntryWriter() {}

    public static byte[] write(Entry entry) {
        return readable(bytesOf(textOf(entry)));
    }

    /**
     * Changes only the lines of {@code original} that must change for it to read as {@code changed}. A disputed file is
     * settled, starting from our side. Where the layout defeats that, the entry is written anew below the file's comments.
     *
     * @throws UserError if the original is unreadable
     */
    public static byte[] rewrite(byte[] original, String fileName, Entry changed) {
        try {
            String whole = Yaml.decode(original);
            String text = Conflict.in(whole).map(Conflict::ours).orElse(whole);
            String lineEnd = lineEndOf(text);
            Document document = Document.parse(text);
            Map<String, Object> before = valuesOf(EntryMapper.entryOf(document, EntryReader.stemOf(fileName)));
            if (!EntryMapper.storesId(document)) {
                before.remove("id");
            }
            String edited = YamlEditor.edit(document, before, valuesOf(changed), EntryFields.SCHEMA);
            byte[] bytes = bytesOf(edited.replace("\n", lineEnd));
            // With no name to fall back on, this also proves that the id is stored.
            if (EntryReader.read(bytes, "").equals(new Reading.Readable(changed))) {
                return bytes;
            }
            StringBuilder anew = new StringBuilder();
            document.comments().forEach(comment -> anew.append(comment).append('\n'));
            return readable(bytesOf(anew.append(textOf(changed)).toString().replace("\n", lineEnd)));
        } catch (YamlException e) {
            throw new UserError(fileName + ":" + e.line() + ": " + e.getMessage())
                    .withHint("Mend the file by hand; one that cannot be read is never rewritten.");
        }
    }

    private static String textOf(Entry entry) {
        return new YamlWriter(EntryFields.SCHEMA).write(valuesOf(entry));
    }

    /** The date goes as an instant, because text that looks like a date would be quoted. */
    private static Map<String, Object> valuesOf(Entry entry) {
        Map<String, Object> values = EntryFields.of(entry);
        if (entry.created() != null) {
            values.put("created", entry.created());
        }
        return values;
    }

    /** Returns the line end that most lines have. */
    public static String lineEndOf(String text) {
        int lead = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lead += text.startsWith("\r", at - 1) ? 1 : -1;
        }
        return lead > 0 ? "\r\n" : "\n";
    }

    private static byte[] bytesOf(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > Limits.FILE_BYTES) {
            throw new UserError("The entry would take " + bytes.length + " bytes, over the limit of 1 MiB")
                    .withHint("Save what matters in it, or split it into several entries.");
        }
        return bytes;
    }

    private static byte[] readable(byte[] bytes) {
        if (EntryReader.read(bytes, "") instanceof Reading.Unreadable unreadable) {
            throw new UserError("The entry cannot be saved: " + unreadable.cause());
        }
        return bytes;
    }
}
