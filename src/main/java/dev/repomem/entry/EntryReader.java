package dev.repomem.entry;

import dev.repomem.yaml.Document;
import dev.repomem.yaml.Yaml;
import dev.repomem.yaml.YamlException;
import java.util.Optional;

/** Reads entry files, from any number of threads. */
public final class EntryReader {
    private EntryReader() {}

    /**
     * Says what the bytes hold, whatever they are: this never throws.
     *
     * @param fileName its stem is the id of an entry that has none
     */
    public static Reading read(byte[] bytes, String fileName) {
        try {
            String text = Yaml.decode(bytes);
            // Markers come first: inside a quoted string they would pass for text.
            Optional<Conflict> conflict = Conflict.in(text);
            return conflict.isPresent()
                    ? sidesOf(conflict.get(), fileName)
                    : new Reading.Readable(entryIn(text, fileName));
        } catch (YamlException e) {
            return new Reading.Unreadable(e.line(), e.getMessage());
        }
    }

    private static Reading sidesOf(Conflict conflict, String fileName) {
        try {
            return new Reading.Disputed(entryIn(conflict.ours(), fileName), entryIn(conflict.theirs(), fileName));
        } catch (YamlException e) {
            return new Reading.Unreadable(
                    conflict.line(), "the file has git conflict markers, and on one side " + e.getMessage());
        }
    }

    private static Entry entryIn(String text, String fileName) throws YamlException {
        return EntryMapper.entryOf(Document.parse(text), stemOf(fileName));
    }

    static String stemOf(String fileName) {
        String name = fileName.substring(fileName.lastIndexOf('/') + 1);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }
}
