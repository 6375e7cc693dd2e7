package dev.repomem.memory;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Scope;
import java.util.List;

/**
 * How one entry differs between two moments. It holds no credential.
 *
 * @param id the file's name if the file cannot be read
 * @param headline one harmless line
 * @param version of the newer file, or of a removed one
 * @param fields all of an added or a removed entry's; the other side of a conflict is the field {@code theirs}
 * @param notes what the fields do not show, each as one harmless line
 */
public record EntryChange(
        Action action,
        String id,
        String headline,
        Scope scope,
        String path,
        String version,
        List<FieldChange> fields,
        List<String> notes) {
    public enum Action implements Keyword {
        ADDED,
        CHANGED,
        ARCHIVED,
        REMOVED
    }
}
