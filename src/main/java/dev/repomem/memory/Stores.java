package dev.repomem.memory;

import dev.repomem.anchor.Anchors;
import dev.repomem.anchor.Staleness;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import dev.repomem.git.WorkTree;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.store.Store;
import dev.repomem.store.WithoutSessions;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stores that can be reached from one place: all three in a repository, the global one anywhere. */
final class Stores implements AutoCloseable {
    private final Place place;
    private final Map<Scope, Store> byScope = new LinkedHashMap<>();
    private @Nullable Staleness staleness;
    private Library library = new Library(List.of(), null);

    Stores(Place place, Environment environment, Clock clock) {
        this.place = place;
        Runnable register = () -> {
            if (place instanceof Place.Project project) {
                new Registry(environment).add(project.tree());
            }
        };
        if (place instanceof Place.Project project) {
            byScope.put(Scope.PROJECT, new Store(Layout.project(project.tree()), environment, clock, register));
            byScope.put(Scope.LOCAL, new Store(Layout.local(project.tree()), environment, clock, register));
            staleness = new Staleness(
                    project.tree(), environment, nearest().layout().cache(), clock);
        }
        byScope.put(Scope.GLOBAL, new Store(Layout.global(environment.repomemHome()), environment, clock, register));
    }

    Place place() {
        return place;
    }

    List<Store> all() {
        return List.copyOf(byScope.values());
    }

    /** Returns the project's store, or outside a repository the global one. */
    Store nearest() {
        return byScope.values().iterator().next();
    }

    /** Returns a scope's store, or throws a {@link UserError} that says why there is none here. */
    Store of(Scope scope) {
        Store store = byScope.get(scope);
        if (store == null) {
            throw ((Place.Outside) place).error();
        }
        return store;
    }

    /** Returns the cache folder that all work trees of the clone share, or outside a repository the person's. */
    Path sharedCache() {
        return of(place instanceof Place.Project ? Scope.LOCAL : Scope.GLOBAL)
                .layout()
                .cache();
    }

    WorkTree tree() {
        return of(Scope.PROJECT).layout().tree().orElseThrow();
    }

    Anchors anchors() {
        return new Anchors(of(Scope.PROJECT).git().orElseThrow());
    }

    /** Returns the judge of this project's code, or throws a {@link UserError} outside a project. */
    Staleness staleness() {
        tree();
        return Objects.requireNonNull(staleness);
    }

    /** Gives a new entry without files those that its text names, where its scope is about this project's code. */
    Entry withNamedFiles(Entry entry, Scope scope) {
        return scope == Scope.GLOBAL ? entry : anchors().withNamedFiles(entry);
    }

    /** Has the next questions about staleness answered by git rather than from the cache. */
    void lookAgain() {
        if (staleness != null) {
            staleness.lookAgain();
        }
    }

    /** Returns all entries as they are now; the same object for as long as nothing changes. */
    Library library() throws IOException {
        List<Contents> contents = new ArrayList<>();
        for (Store store : byScope.values()) {
            contents.add(store.contents());
        }
        if (!library.isMadeOf(contents)) {
            library = new Library(contents, staleness);
        }
        return library;
    }

    /** Returns the entries but for the journal's records, at a cost that does not grow with their number. */
    Library libraryWithoutSessions() throws IOException {
        List<Contents> contents = new ArrayList<>();
        for (Store store : byScope.values()) {
            contents.add(store.layout().scope() == Scope.LOCAL ? WithoutSessions.of(store) : store.contents());
        }
        return new Library(contents, staleness);
    }

    /** Reads a card's file, or throws a {@link UserError} if it has gone since. */
    EntryFile read(Card card) throws IOException {
        return of(card.scope())
                .read(card)
                .orElseThrow(() -> new UserError(OneLine.of(card.path()) + " was removed a moment ago")
                        .withHint("Search for the entry again."));
    }

    String shownPath(Card card) {
        return of(card.scope()).layout().shown(card.path());
    }

    @Override
    public void close() {
        for (Store store : byScope.values()) {
            store.close();
        }
        if (staleness != null) {
            staleness.close();
        }
    }
}
