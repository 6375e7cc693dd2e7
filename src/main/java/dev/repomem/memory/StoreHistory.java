package dev.repomem.memory;

import dev.repomem.git.Revisions;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.store.Past;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one store, as seen during one call. */
final class StoreHistory implements AutoCloseable {
    private final Past past;
    private final Optional<Revisions> revisions;
    private final Map<String, Card> cards = new LinkedHashMap<>();
    private final Map<String, Problem> problems = new LinkedHashMap<>();
    private @Nullable List<Revisions.Commit> onBranch;
    private @Nullable List<Revisions.Commit> inReflog;

    StoreHistory(Store store) throws IOException {
        past = new Past(store);
        revisions = past.revisions();
        Contents contents = store.contents();
        contents.cards().forEach(card -> cards.put(card.path(), card));
        contents.problems().forEach(problem -> problems.put(problem.path(), problem));
    }

    Past past() {
        return past;
    }

    Layout layout() {
        return past.store().layout();
    }

    boolean has(String path) {
        return cards.containsKey(path) || problems.containsKey(path);
    }

    Collection<Card> cards() {
        return cards.values();
    }

    Optional<String> commit(String revision) throws IOException {
        return revisions.isEmpty() ? Optional.empty() : revisions.get().commit(revision);
    }

    /** Compares a commit, or nothing, with the entries as reads see them. */
    List<FilePair> since(Optional<String> commit, Predicate<String> paths) throws IOException {
        List<Revisions.Blob> committed =
                commit.isEmpty() ? List.of() : revisions.orElseThrow().filesAt(commit.get());
        Set<String> touched = new TreeSet<>(cards.keySet());
        touched.addAll(problems.keySet());
        committed.forEach(blob -> touched.remove(blob.path()));
        if (commit.isPresent()) {
            touched.addAll(revisions.orElseThrow().touchedSince(commit.get()));
            touched.addAll(past.waiting());
        }
        touched.removeIf(paths.negate());
        List<EntryFile> now = new ArrayList<>();
        for (String path : touched) {
            if (cards.containsKey(path)) {
                past.store().read(cards.get(path)).ifPresent(now::add);
            } else if (problems.containsKey(path)) {
                past.read(problems.get(path)).ifPresent(now::add);
            }
        }
        return FilePair.match(read(committed, touched::contains), now);
    }

    List<FilePair> pairs(Revisions.Delta delta, Predicate<String> paths) throws IOException {
        return FilePair.match(read(delta.before(), paths), read(delta.after(), paths));
    }

    List<Event> uncommitted(Predicate<String> paths) throws IOException {
        return since(commit("HEAD"), paths).stream()
                .map(pair -> new Event(Version.Origin.PRESENT, pair))
                .toList();
    }

    List<Event> events(List<Revisions.Commit> commits, Version.Source source, Predicate<String> paths)
            throws IOException {
        List<Event> events = new ArrayList<>();
        for (Revisions.Commit commit : commits) {
            List<FilePair> pairs = pairs(commit.delta(), paths);
            if (!pairs.isEmpty()) {
                Version.Origin origin = Version.Origin.of(source, commit);
                pairs.forEach(pair -> events.add(new Event(origin, pair)));
            }
        }
        return events;
    }

    /** Returns the latest events of this branch, and before them those that are not committed. */
    List<Event> recent(int limit) throws IOException {
        List<Event> events = new ArrayList<>(uncommitted(path -> true));
        // A merge that settled nothing is listed without files, so one page of commits may not be enough.
        for (int skip = 0; revisions.isPresent() && events.size() < limit; skip += limit) {
            List<Revisions.Commit> page = revisions.get().onBranch(skip, limit);
            for (int i = 0; i < page.size() && events.size() < limit; i++) {
                events.addAll(events(List.of(page.get(i)), Version.Source.COMMIT, path -> true));
            }
            if (page.size() < limit) {
                break;
            }
        }
        return events.subList(0, Math.min(limit, events.size()));
    }

    List<Revisions.Commit> onBranch() throws IOException {
        if (onBranch == null) {
            onBranch = revisions.isEmpty() ? List.of() : revisions.get().onBranch(0, Integer.MAX_VALUE);
        }
        return onBranch;
    }

    List<Revisions.Commit> inReflog() throws IOException {
        if (inReflog == null) {
            inReflog = revisions.isEmpty() ? List.of() : revisions.get().onlyInReflog();
        }
        return inReflog;
    }

    /** Returns the files that a commit has for an id, or for the start of one. */
    List<EntryFile> filesAt(String commit, String id) throws IOException {
        List<Revisions.Blob> all = revisions.orElseThrow().filesAt(commit);
        // The name nearly always tells, and saves reading the other files.
        for (boolean named : List.of(true, false)) {
            List<EntryFile> found = new ArrayList<>();
            for (Revisions.Blob blob : all) {
                if (blob.path().contains(id) == named && past.mentions(blob, id)) {
                    found.addAll(past.read(List.of(blob)));
                }
            }
            found.removeIf(file -> !References.answersTo(FilePair.idOf(file), id));
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /** Returns every path at which an entry with this id, or with an id that starts so, may have been. */
    Set<String> pathsOf(String id) throws IOException {
        Set<String> paths = new HashSet<>();
        cards().stream().filter(card -> References.answersTo(card.id(), id)).forEach(card -> paths.add(card.path()));
        Set<String> seen = new HashSet<>();
        for (Revisions.Commit commit :
                Stream.concat(onBranch().stream(), inReflog().stream()).toList()) {
            for (Revisions.Blob blob : commit.delta().after()) {
                // Of a file that holds another entry now, only the name is looked at.
                boolean gone = seen.add(blob.path()) && !cards.containsKey(blob.path());
                if (blob.path().contains(id) || (gone && past.mentions(blob, id))) {
                    paths.add(blob.path());
                }
            }
        }
        past.copies().stream().filter(copy -> copy.mentions(id)).forEach(copy -> paths.add(copy.path()));
        return paths;
    }

    @Override
    public void close() {
        past.close();
    }

    private List<EntryFile> read(List<Revisions.Blob> blobs, Predicate<String> paths) throws IOException {
        return past.read(blobs.stream().filter(blob -> paths.test(blob.path())).toList());
    }
}
