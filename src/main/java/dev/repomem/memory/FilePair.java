package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.secrets.Masks;
import dev.repomem.secrets.VersionMasks;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.system.OneLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The file of one entry at two moments, at one of which it may be missing. */
record FilePair(Optional<EntryFile> before, Optional<EntryFile> after) {
    private static final Map<String, Object> DEFAULTS = Map.of(
            "layer", Layer.DEEP.word(),
            "kind", Kind.NOTE.word(),
            "severity", Severity.INFO.word(),
            "status", Status.ACTIVE.word(),
            "pinned", false);

    /** Matches files by their ids, so that a renamed file stays one entry, and leaves out those that are the same. */
    static List<FilePair> match(List<EntryFile> before, List<EntryFile> after) {
        Map<String, EntryFile> left = new LinkedHashMap<>();
        before.forEach(file -> left.put(file.path(), file));
        List<FilePair> pairs = new ArrayList<>();
        List<EntryFile> arrived = new ArrayList<>();
        for (EntryFile file : after) {
            EntryFile old = left.get(file.path());
            if (old == null
                    || (old.isReadable() && file.isReadable() && !idOf(old).equals(idOf(file)))) {
                arrived.add(file);
                continue;
            }
            left.remove(file.path());
            if (!old.version().equals(file.version())) {
                pairs.add(new FilePair(Optional.of(old), Optional.of(file)));
            }
        }
        Map<String, EntryFile> gone = new HashMap<>();
        left.values().forEach(file -> gone.putIfAbsent(idOf(file), file));
        for (EntryFile file : arrived) {
            Optional<EntryFile> old = Optional.ofNullable(gone.remove(idOf(file)));
            old.ifPresent(moved -> left.remove(moved.path()));
            pairs.add(new FilePair(old, Optional.of(file)));
        }
        left.values().forEach(file -> pairs.add(new FilePair(Optional.of(file), Optional.empty())));
        pairs.sort(Comparator.comparing(pair -> pair.file().path()));
        return pairs;
    }

    static String idOf(EntryFile file) {
        return file.isReadable() ? file.entry().id() : file.name();
    }

    /** Returns the newer file, or the one that was removed. */
    EntryFile file() {
        return after.or(() -> before).orElseThrow();
    }

    /** Returns the entry's id, which the older file gives if the newer cannot be read. */
    String id() {
        return idOf(readable().orElse(file()));
    }

    /** Returns every side of both files, for masking them together. */
    List<Entry> entries() {
        return Stream.concat(before.stream(), after.stream())
                .filter(EntryFile::isReadable)
                .flatMap(file -> Stream.concat(Stream.of(file.entry()), file.theirs().stream()))
                .toList();
    }

    EntryChange change(Layout layout) {
        return change(layout, new VersionMasks(entries()));
    }

    EntryChange change(Layout layout, VersionMasks masks) {
        List<FieldChange> fields = file().isReadable() ? fields(masks) : List.of();
        return new EntryChange(
                action(),
                Masks.hide(id()),
                readable().map(file -> Masks.headline(masks.hide(file.entry()))).orElse(""),
                layout.scope(),
                Masks.hide(layout.shown(file().path())),
                file().version(),
                fields,
                notes(fields).stream().map(note -> OneLine.of(Masks.hide(note))).toList());
    }

    private Optional<EntryFile> readable() {
        return after.filter(EntryFile::isReadable).or(() -> before.filter(EntryFile::isReadable));
    }

    private EntryChange.Action action() {
        if (before.isEmpty() || after.isEmpty()) {
            return before.isEmpty() ? EntryChange.Action.ADDED : EntryChange.Action.REMOVED;
        }
        return isArchived(after.get()) && !isArchived(before.get())
                ? EntryChange.Action.ARCHIVED
                : EntryChange.Action.CHANGED;
    }

    private List<FieldChange> fields(VersionMasks masks) {
        Map<String, Object> rawOld = valuesOf(before, entry -> entry);
        Map<String, Object> rawNew = valuesOf(after, entry -> entry);
        Map<String, Object> old = valuesOf(before, masks::hide);
        Map<String, Object> now = valuesOf(after, masks::hide);
        Set<String> keys = new LinkedHashSet<>(EntryFields.KEYS);
        keys.addAll(old.keySet());
        keys.addAll(now.keySet());
        keys.remove("id");
        Map<String, Object> defaults = old.isEmpty() || now.isEmpty() ? Map.of() : DEFAULTS;
        List<FieldChange> fields = new ArrayList<>();
        for (String key : keys) {
            // A mask can make equal texts differ: an entry that is marked for a value we cannot find is hidden whole.
            boolean known = rawOld.containsKey(key) || rawNew.containsKey(key);
            if (known
                    ? !Objects.equals(rawOld.get(key), rawNew.get(key))
                    : !Objects.equals(old.get(key), now.get(key))) {
                Object unset = defaults.get(key);
                if (old.containsKey(key) || now.containsKey(key)) {
                    fields.add(new FieldChange(key, old.getOrDefault(key, unset), now.getOrDefault(key, unset)));
                }
            }
        }
        return fields;
    }

    private List<String> notes(List<FieldChange> fields) {
        List<String> notes = new ArrayList<>();
        if (file().reading() instanceof Reading.Unreadable problem) {
            notes.add("The file cannot be read, at line " + problem.line() + ": " + problem.cause());
        } else if (file().theirs().isPresent()) {
            notes.add("Disputed: the file holds conflict markers.");
        } else if (before.flatMap(EntryFile::theirs).isPresent()) {
            notes.add("A conflict is settled.");
        } else if (before.isPresent() && !before.get().isReadable()) {
            notes.add("The earlier file could not be read.");
        }
        if (before.isPresent() && !before.get().path().equals(file().path())) {
            notes.add("Moved from " + before.get().path());
        }
        return notes.isEmpty() && fields.isEmpty() ? List.of("Only comments or layout changed.") : notes;
    }

    private static Map<String, Object> valuesOf(Optional<EntryFile> file, UnaryOperator<Entry> view) {
        if (file.isEmpty() || !file.get().isReadable()) {
            return Map.of();
        }
        Map<String, Object> values = EntryFields.of(view.apply(file.get().entry()));
        file.get().theirs().ifPresent(side -> {
            Map<String, Object> theirs = EntryFields.of(view.apply(side));
            theirs.entrySet().removeIf(field -> field.getValue().equals(values.get(field.getKey())));
            values.put("theirs", theirs);
        });
        return values;
    }

    private static boolean isArchived(EntryFile file) {
        return file.isReadable() && file.entry().status() == Status.ARCHIVED;
    }
}
