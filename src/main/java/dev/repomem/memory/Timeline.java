package dev.repomem.memory;

import dev.repomem.secrets.VersionMasks;
import dev.repomem.store.Copy;
import dev.repomem.store.EntryFile;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that one store knows of one entry. */
final class Timeline {
    private final StoreHistory history;
    private final String id;

    /** What is not committed and the commits of this branch, newest first. */
    private final List<Event> branch = new ArrayList<>();

    private final List<Event> reflog = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();

    private Timeline(StoreHistory history, String id) {
        this.history = history;
        this.id = id;
    }

    /** Returns the timeline of each entry whose id is the one given, or starts so. */
    static List<Timeline> of(StoreHistory history, String id) throws IOException {
        Set<String> paths = history.pathsOf(id);
        return paths.isEmpty()
                ? List.of()
                : at(history, paths::contains).stream()
                        .filter(line -> References.answersTo(line.id, id))
                        .toList();
    }

    /** Returns the timelines of the entries that have been at some paths. */
    static List<Timeline> at(StoreHistory history, Predicate<String> paths) throws IOException {
        Map<String, Timeline> lines = new LinkedHashMap<>();
        Function<String, Timeline> line = id -> lines.computeIfAbsent(id, key -> new Timeline(history, key));
        List<Event> events = new ArrayList<>(history.uncommitted(paths));
        events.addAll(history.events(history.onBranch(), Version.Source.COMMIT, paths));
        events.addAll(history.events(history.inReflog(), Version.Source.REFLOG, paths));
        // A file that cannot be read belongs to the entry that it held when it could be.
        Map<String, String> ids = new HashMap<>();
        events.stream()
                .filter(event -> !event.files().entries().isEmpty())
                .forEach(event ->
                        ids.putIfAbsent(event.file().path(), event.files().id()));
        for (Event event : events) {
            String id = event.files().id();
            Timeline own = line.apply(
                    event.files().entries().isEmpty()
                            ? ids.getOrDefault(event.file().path(), id)
                            : id);
            (event.origin().source() == Version.Source.REFLOG ? own.reflog : own.branch).add(event);
        }
        for (Copy copy : history.past().copies()) {
            if (paths.test(copy.path())) {
                line.apply(FilePair.idOf(copy.file())).copies.add(copy);
            }
        }
        return List.copyOf(lines.values());
    }

    String id() {
        return id;
    }

    StoreHistory history() {
        return history;
    }

    boolean wasDeleted() {
        return branch.stream().anyMatch(Event::removes)
                || copies.stream().anyMatch(copy -> copy.kind() == Copy.Kind.DELETED);
    }

    /** Returns the events newest first. One from outside this branch is left out if it brings no version of its own. */
    List<Event> events() {
        Set<String> known = new HashSet<>();
        branch.forEach(event -> known.add(event.file().version()));
        Optional<EntryFile> latest = branch.stream().findFirst().map(Event::file);
        List<Event> others = new ArrayList<>();
        reflog.stream().filter(event -> known.add(event.file().version())).forEach(others::add);
        boolean removed = branch.stream().anyMatch(Event::removes);
        for (Copy copy : copies) {
            Event event = Event.of(copy, latest);
            if (known.add(event.file().version()) || (event.removes() && !removed)) {
                others.add(event);
                removed |= event.removes();
            }
        }
        // The branch keeps git's order, whatever its authors' clocks said.
        others.sort(Event.NEWEST_FIRST);
        Deque<Event> waiting = new ArrayDeque<>(others);
        List<Event> events = new ArrayList<>();
        for (Event event : branch) {
            while (!waiting.isEmpty() && Event.NEWEST_FIRST.compare(waiting.element(), event) <= 0) {
                events.add(waiting.remove());
            }
            events.add(event);
        }
        events.addAll(waiting);
        return events;
    }

    List<Version> versions() {
        List<Event> events = events();
        VersionMasks masks = new VersionMasks(events.stream()
                .flatMap(event -> event.files().entries().stream())
                .distinct()
                .toList());
        return events.stream()
                .map(event -> new Version(event.origin(), event.files().change(history.layout(), masks)))
                .toList();
    }

    /** Returns the version that a word of the log names. A commit that removed the entry names what it removed. */
    Optional<Event> named(String reference) {
        Stream<Event> kept = copies.stream().map(copy -> Event.of(copy, Optional.empty()));
        return Stream.of(branch.stream(), reflog.stream(), kept)
                .flatMap(events -> events)
                .filter(event -> References.answersTo(event.origin().commit(), reference)
                        || References.answersTo(event.file().version(), reference))
                .findFirst();
    }

    /** For an entry that is not there now, returns the last readable version that this branch or the trash had. */
    Optional<Event> lastHeld() {
        Optional<Event> held = branch.stream().filter(Event::isWhole).findFirst();
        Instant written = branch.stream()
                .filter(event -> !event.removes())
                .findFirst()
                .map(event -> event.origin().order())
                .orElse(Instant.MIN);
        for (Copy copy : copies) {
            // Either can hold changes that were never committed.
            boolean later = copy.kind() == Copy.Kind.DELETED
                    ? !copy.time().isBefore(written)
                    : copy.kind() == Copy.Kind.UNCOMMITTED
                            && held.isPresent()
                            && copy.follows(held.get().file());
            Event event = Event.of(copy, Optional.empty());
            if (later && event.isWhole()) {
                boolean same = held.isPresent()
                        && held.get().removes()
                        && held.get().origin().time().isPresent()
                        && held.get().file().version().equals(event.file().version());
                return same ? held : Optional.of(event);
            }
        }
        return held;
    }
}
