package dev.repomem.memory;

import dev.repomem.git.Revisions;
import dev.repomem.store.Copy;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the entries that the ledger, the reflog or this branch's past has, that no branch holds, and that nobody deleted. */
final class Vanished {
    private final StoreHistory history;
    private final Map<String, Event> newest = new HashMap<>();
    private final Map<String, Instant> added = new HashMap<>();
    private final Map<String, Instant> deleted = new HashMap<>();

    private Vanished(StoreHistory history) {
        this.history = history;
    }

    /** Returns the last version of each, leaving out the ids that some scope has now. */
    static List<Event> in(StoreHistory history, Library library) throws IOException {
        Optional<Revisions> revisions = history.past().revisions();
        return revisions.isEmpty() ? List.of() : new Vanished(history).find(revisions.get(), library);
    }

    private List<Event> find(Revisions revisions, Library library) throws IOException {
        for (Event event : history.events(history.inReflog(), Version.Source.REFLOG, path -> !history.has(path))) {
            note(event, event.files().before().isEmpty());
        }
        // A merge can leave an entry out, as `-s ours` does, without any commit that deletes it.
        List<Event> onBranch = history.events(history.onBranch(), Version.Source.COMMIT, path -> !history.has(path));
        Set<String> removed = onBranch.stream()
                .filter(Event::removes)
                .map(event -> event.files().id())
                .collect(Collectors.toSet());
        onBranch.stream().filter(event -> !removed.contains(event.files().id())).forEach(event -> note(event, false));
        for (Copy copy : history.past().copies()) {
            if (!history.has(copy.path()) && copy.kind() != Copy.Kind.REPLACED) {
                note(Event.of(copy, Optional.empty()), copy.adds());
            }
        }
        library.cards().forEach(card -> newest.remove(card.id()));
        newest.keySet().removeIf(this::wasDeleted);
        if (!newest.isEmpty()) {
            Set<String> held = revisions.pathsOnBranches();
            newest.values().removeIf(event -> held.contains(event.file().path()));
        }
        if (!newest.isEmpty()) {
            noteDeletions(revisions.onAllBranches());
            newest.keySet().removeIf(this::wasDeleted);
        }
        return newest.values().stream()
                .map(event -> new Event(event.origin(), new FilePair(Optional.empty(), Optional.of(event.file()))))
                .toList();
    }

    private void note(Event event, boolean adds) {
        String id = event.files().id();
        if (event.removes()) {
            keepLatest(deleted, id, event.origin().order());
        } else if (event.isWhole()) {
            newest.merge(id, event, (first, second) -> isLater(second, first) ? second : first);
            if (adds) {
                keepLatest(added, id, event.origin().order());
            }
        }
    }

    /** A file that a commit renamed counts too: its entry lives on under the new name. */
    private void noteDeletions(List<Revisions.Commit> commits) {
        Map<String, String> ids = new HashMap<>();
        newest.forEach((id, event) -> ids.put(event.file().path(), id));
        for (Revisions.Commit commit : commits) {
            Set<String> kept =
                    commit.delta().after().stream().map(Revisions.Blob::path).collect(Collectors.toSet());
            for (Revisions.Blob blob : commit.delta().before()) {
                String id = ids.get(blob.path());
                if (id != null && !kept.contains(blob.path())) {
                    keepLatest(deleted, id, commit.time());
                }
            }
        }
    }

    /** Only adding it again undoes a deletion. A later edit may be one that a merge gave up for the deletion. */
    private boolean wasDeleted(String id) {
        Instant time = deleted.get(id);
        return time != null
                && time.getEpochSecond() >= added.getOrDefault(id, Instant.MIN).getEpochSecond();
    }

    /** Of two records of one version, the commit is kept, since it names the author. */
    private static boolean isLater(Event one, Event other) {
        return !one.file().version().equals(other.file().version())
                && one.origin().order().isAfter(other.origin().order());
    }

    private static void keepLatest(Map<String, Instant> times, String id, Instant time) {
        times.merge(id, time, (one, other) -> one.isAfter(other) ? one : other);
    }
}
