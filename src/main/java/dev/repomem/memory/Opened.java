package dev.repomem.memory;

import dev.repomem.anchor.Drift;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Status;
import dev.repomem.git.History;
import dev.repomem.secrets.Masks;
import dev.repomem.secrets.VersionMasks;
import dev.repomem.store.Card;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An entry in full.
 *
 * @param status in which being superseded counts as archived
 * @param theirs the other side, if the file holds conflict markers
 * @param history the file's commits, newest first; not known for an entry that was read as one of many
 * @param notes sentences on how other entries bear on it
 */
public record Opened(
        Card card,
        Pointer pointer,
        String path,
        String version,
        Status status,
        Entry entry,
        Optional<Entry> theirs,
        Optional<List<History.Change>> history,
        List<Drift> stale,
        List<String> notes) {

    Opened masked() {
        UnaryOperator<Entry> mask =
                theirs.isEmpty() ? Masks::hide : new VersionMasks(List.of(entry, theirs.get()))::hide;
        return new Opened(
                card, pointer, path, version, status, mask.apply(entry), theirs.map(mask), history, stale, notes);
    }

    Opened withNotes(List<String> more) {
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Opened(card, pointer, path, version, status, entry, theirs, history, stale, all);
    }

    /** Returns the file's fields, the usual ones even at their defaults, with the scope, path and version. */
    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", entry.id());
        fields.put("summary", card.headline());
        fields.put("layer", entry.layer().word());
        fields.put("kind", entry.kind().word());
        fields.put("tags", entry.tags());
        fields.putAll(EntryFields.of(entry));
        fields.put("status", status.word());
        fields.put("scope", card.scope().word());
        fields.put("path", path);
        fields.put("version", version);
        if (!stale.isEmpty()) {
            fields.put("stale", stale.stream().map(Drift::describe).toList());
        }
        theirs.ifPresent(side -> fields.put("theirs", EntryFields.of(side)));
        return fields;
    }
}
