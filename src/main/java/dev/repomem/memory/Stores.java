package dev.repomem.memory;

import dev.repomem.anchor.Anchors;
import dev.repomem.anchor.Code;
import dev.repomem.anchor.CommittedCode;
import dev.repomem.anchor.Staleness;
import dev.repomem.anchor.WorkingCode;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.store.Store;
import dev.repomem.store.Transaction;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stores that can be reached from one place. A person has all three in a repository, and the global one anywhere. A
 * remote caller has the team's and a journal of their own. Thread-safe.
 */
final class Stores implements AutoCloseable {
    private final Place place;
    private final Audience audience;
    private final Map<Scope, Store> byScope = new LinkedHashMap<>();
    private @Nullable Code code;
    private @Nullable Staleness staleness;
    private @Nullable Stores shared;
    private @Nullable Guest guest;
    private Library library = new Library(List.of(), null);

    private Stores(Place place, Audience audience) {
        this.place = place;
        this.audience = audience;
    }

    Stores(Place place, Environment environment, Clock clock) {
        this(place, Audience.LOCAL);
        Runnable register = () -> {
            if (place instanceof Place.Project project) {
                new Registry(environment).add(project.tree());
            }
        };
        if (place instanceof Place.Project project) {
            byScope.put(Scope.PROJECT, new Store(Layout.project(project.tree()), environment, clock, register));
            byScope.put(Scope.LOCAL, new Store(Layout.local(project.tree()), environment, clock, register));
            code = new WorkingCode(project.tree());
            staleness = new Staleness(
                    project.tree(), code, environment, nearest().layout().cache(), clock);
        }
        byScope.put(Scope.GLOBAL, new Store(Layout.global(environment.repomemHome()), environment, clock, register));
    }

    /** Opens what all remote callers of a project share. */
    static Stores shared(WorkTree tree, Environment environment, Clock clock) {
        Stores stores = new Stores(new Place.Project(tree), Audience.REMOTE);
        Layout layout = Layout.served(tree);
        stores.byScope.put(Scope.PROJECT, new Store(layout, environment, clock));
        stores.code = new CommittedCode(new Git(tree, environment));
        stores.staleness = new Staleness(tree, stores.code, environment, layout.cache(), clock);
        return stores;
    }

    static Stores none() {
        return new Stores(new Place.Outside("The call names no project"), Audience.REMOTE);
    }

    /** Adds a guest's journal to shared stores. Closing the result closes only that. */
    Stores openFor(Guest visitor, Environment environment, Clock clock) {
        Stores stores = new Stores(place, Audience.REMOTE);
        stores.byScope.put(Scope.PROJECT, of(Scope.PROJECT));
        stores.byScope.put(Scope.LOCAL, new Store(Layout.journal(visitor.journal()), environment, clock));
        stores.code = code;
        stores.staleness = staleness;
        stores.shared = this;
        stores.guest = visitor;
        return stores;
    }

    Audience audience() {
        return audience;
    }

    boolean seesCredentials() {
        return audience == Audience.LOCAL || (guest != null && guest.seesCredentials());
    }

    /** Tells whether the caller may see a file as it is, with any credential that it keeps. */
    boolean mayRead(EntryFile file) {
        return seesCredentials() || !file.holdsCredential();
    }

    /** Takes the lock of a scope's store, for changes in the caller's name. */
    Transaction begin(Scope scope) throws IOException {
        return of(scope).begin(Optional.ofNullable(guest).map(Guest::author));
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
            throw audience == Audience.LOCAL
                    ? ((Place.Outside) place).error()
                    : new UserError("This server has no " + scope.word() + " scope")
                            .withHint("Leave out 'scope'. A project's entries are read by its whole team.");
        }
        return store;
    }

    /** Returns the cache folder that all work trees of the clone share, or outside a repository the person's. */
    Path sharedCache() {
        if (audience == Audience.REMOTE) {
            return of(Scope.PROJECT).layout().cache();
        }
        return of(place instanceof Place.Project ? Scope.LOCAL : Scope.GLOBAL)
                .layout()
                .cache();
    }

    /** Returns the cache folder for what is made from the journal. */
    Path journalCache() {
        return (audience == Audience.REMOTE ? of(Scope.LOCAL) : nearest())
                .layout()
                .cache();
    }

    /** Returns the project's code as it is now, or throws a {@link UserError} outside a project. */
    Code code() {
        tree();
        followHead();
        return Objects.requireNonNull(code);
    }

    WorkTree tree() {
        return of(Scope.PROJECT).layout().tree().orElseThrow();
    }

    Git git() {
        return of(Scope.PROJECT).git().orElseThrow();
    }

    Anchors anchors() {
        return new Anchors(git(), code());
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
    synchronized Library library() throws IOException {
        followHead();
        if (shared != null && isEmpty(of(Scope.LOCAL).contents())) {
            return shared.library();
        }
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
        return audience == Audience.REMOTE && card.scope() != Scope.PROJECT
                ? References.placeOf(card)
                : of(card.scope()).layout().shown(card.path());
    }

    @Override
    public void close() {
        if (shared != null) {
            of(Scope.LOCAL).close();
            return;
        }
        for (Store store : byScope.values()) {
            store.close();
        }
        if (staleness != null) {
            staleness.close();
        }
    }

    private void followHead() {
        if (code instanceof CommittedCode committed) {
            committed.lookAgain();
        }
    }

    private static boolean isEmpty(Contents contents) {
        return contents.cards().isEmpty() && contents.problems().isEmpty();
    }
}
