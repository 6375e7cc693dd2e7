package dev.repomem.memory;

import dev.repomem.anchor.Anchors;
import dev.repomem.entry.Scope;
import dev.repomem.git.WorkTree;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.store.Store;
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

/** The stores that can be reached from one place: all three in a repository, the global one anywhere. */
final class Stores implements AutoCloseable {
    private final Place place;
    private final Map<Scope, Store> byScope = new LinkedHashMap<>();
    private Library library = new Library(List.of());

    Stores(Place place, Environment environment, Clock clock) {
        this.place = place;
        if (place instanceof Place.Project project) {
            byScope.put(Scope.PROJECT, new Store(Layout.project(project.tree()), environment, clock));
            byScope.put(Scope.LOCAL, new Store(Layout.local(project.tree()), environment, clock));
        }
        byScope.put(Scope.GLOBAL, new Store(Layout.global(environment.repomemHome()), environment, clock));
    }

    Place place() {
        return place;
    }

    List<Store> all() {
        return List.copyOf(byScope.values());
    }

    /** Returns the project's store, or outside a repository the global one. */
    Store nearest() {
        return all().get(0);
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
        return new Anchors(tree().root());
    }

    /** Returns all entries as they are now; the same object for as long as nothing changes. */
    Library library() throws IOException {
        List<Contents> contents = new ArrayList<>();
        for (Store store : byScope.values()) {
            contents.add(store.contents());
        }
        if (!library.isMadeOf(contents)) {
            library = new Library(contents);
        }
        return library;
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
    }
}
