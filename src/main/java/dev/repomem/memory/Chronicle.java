package dev.repomem.memory;

import dev.repomem.entry.Scope;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.Store;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The past of a memory: who changed what, what is gone, and the way back. Nothing that it returns holds a credential,
 * and only {@link #restore} changes anything.
 */
public final class Chronicle {
    private final Stores stores;
    private final Supplier<Instant> clock;

    private interface Reader<T> {
        T read(List<StoreHistory> histories) throws IOException;
    }

    public Chronicle(Memory memory) {
        stores = memory.reach();
        clock = memory::now;
    }

    /** Returns the latest changes to a scope, by default the nearest, newest first. */
    public List<Version> recent(Optional<Scope> scope, int limit) throws IOException {
        try (StoreHistory history = new StoreHistory(scope.map(stores::of).orElse(stores.nearest()))) {
            return history.recent(limit).stream()
                    .map(event -> event.shown(history.layout()))
                    .toList();
        }
    }

    /** Returns the versions of an entry, present or not, in every scope that it has been in, newest first. */
    public List<Version> versions(String id) throws IOException {
        return withHistories(histories -> {
            List<Timeline> lines = timelines(histories, id);
            if (lines.isEmpty()) {
                throw unknown(id);
            }
            // Whole scopes are sorted, so that each keeps git's order.
            return lines.stream()
                    .map(Timeline::versions)
                    .sorted(Comparator.comparing((List<Version> versions) ->
                                    versions.get(0).origin().order())
                            .reversed())
                    .flatMap(List::stream)
                    .toList();
        });
    }

    /** Returns the last version of each entry that git's own commands erased, newest first. */
    public List<Version> vanished() throws IOException {
        return withHistories(histories -> {
            List<Version> found = new ArrayList<>();
            for (StoreHistory history : histories) {
                Vanished.in(history, stores.library()).forEach(event -> found.add(event.shown(history.layout())));
            }
            return newestFirst(found);
        });
    }

    /** Returns the last version of each entry that was deleted on this branch or in this clone, newest first. */
    public List<Version> deleted() throws IOException {
        Set<String> present = stores.library().cards().stream().map(Card::id).collect(Collectors.toSet());
        return withHistories(histories -> {
            List<Version> found = new ArrayList<>();
            for (StoreHistory history : histories) {
                for (Timeline line : Timeline.at(history, path -> !history.has(path))) {
                    line.lastHeld()
                            .filter(event -> line.wasDeleted() && !present.contains(line.id()))
                            .map(event -> new Event(
                                    event.origin(), new FilePair(Optional.of(event.file()), Optional.empty())))
                            .ifPresent(event -> found.add(event.shown(history.layout())));
                }
            }
            return newestFirst(found);
        });
    }

    /** Compares the team's entries as {@code git diff} would; with no range, since the default branch. */
    public Comparison diff(Optional<String> range) throws IOException {
        try (StoreHistory history = new StoreHistory(stores.of(Scope.PROJECT))) {
            return Comparison.of(history, range);
        }
    }

    /**
     * Writes an entry back, through the credential gate and into a new commit.
     *
     * @param from a {@link Version#reference} or any revision; without it the entry must be deleted or vanished
     */
    public Change restore(String id, Optional<String> from) throws IOException {
        return withHistories(histories -> {
            List<Timeline> lines = timelines(histories, id);
            Restoration restoration = new Restoration(stores, clock.get());
            if (from.isPresent()) {
                return restoration.ofVersion(lines, histories, id, from.get());
            }
            if (lines.isEmpty()) {
                throw unknown(id);
            }
            return restoration.ofLast(lines);
        });
    }

    private List<Timeline> timelines(List<StoreHistory> histories, String reference) throws IOException {
        Library library = stores.library();
        String id = library.cards().stream()
                .filter(card -> References.namesFileOf(card, reference))
                .map(Card::id)
                .findFirst()
                .orElse(reference.strip());
        List<Timeline> lines = new ArrayList<>();
        for (StoreHistory history : histories) {
            lines.addAll(Timeline.of(history, id));
        }
        if (lines.stream().anyMatch(line -> line.id().equals(id))) {
            lines.removeIf(line -> !line.id().equals(id));
        }
        requireOne(id, lines.stream().map(Timeline::id).distinct().toList());
        return lines;
    }

    static void requireOne(String given, List<String> ids) {
        if (ids.size() > 1) {
            String listed = String.join(", ", ids.subList(0, Math.min(ids.size(), References.CANDIDATES_LISTED)));
            throw new UserError(ids.size() + " entries have had an id starting with '" + OneLine.of(given, 60) + "'")
                    .withHint("Use a longer id: " + Masks.hide(listed));
        }
    }

    private <T> T withHistories(Reader<T> reader) throws IOException {
        List<StoreHistory> histories = new ArrayList<>();
        try {
            for (Store store : stores.all()) {
                histories.add(new StoreHistory(store));
            }
            return reader.read(histories);
        } finally {
            histories.forEach(StoreHistory::close);
        }
    }

    private static List<Version> newestFirst(List<Version> versions) {
        return versions.stream()
                .sorted(Comparator.comparing(
                                (Version version) -> version.origin().order())
                        .reversed()
                        .thenComparing(version -> version.change().path()))
                .toList();
    }

    private static UserError unknown(String id) {
        return new UserError("No entry has had the id '" + OneLine.of(Masks.hide(id), 60) + "' on this branch")
                .withHint(
                        "Give at least four characters of it. `repomem log --deleted` and `repomem log --vanished` list what is gone.");
    }
}
