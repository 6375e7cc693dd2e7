package dev.repomem.memory;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.secrets.VersionMasks;
import dev.repomem.store.EntryFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The update that settles a file with conflict markers. */
public final class Settlement {
    private Settlement() {}

    /**
     * Returns our side's value for each field in which the sides differ, as arguments of an update. Credentials are
     * masked, which an update takes to mean the values that they hide.
     */
    public static Map<String, Object> forOurSide(EntryFile file) {
        Map<String, Object> ours = EntryFields.of(file.entry());
        Map<String, Object> theirs = EntryFields.of(file.theirs().orElse(file.entry()));
        Entry masked = new VersionMasks(List.of(file.entry(), file.theirs().orElse(file.entry()))).hide(file.entry());
        Map<String, Object> shown = EntryFields.of(masked);
        shown.put("files", masked.files().stream().map(Anchor::path).toList());
        Map<String, Object> fields = new LinkedHashMap<>();
        for (String field : Revision.UPDATE_FIELDS) {
            if (!Objects.equals(ours.get(field), theirs.get(field))) {
                fields.put(field, shown.getOrDefault(field, field.equals("pinned") ? false : ""));
            }
        }
        // The sides may differ only in what no update can name, and an update must name something.
        return fields.isEmpty() ? Map.of("status", masked.status().word()) : fields;
    }
}
