package dev.repomem.memory;

import dev.repomem.anchor.Code;
import dev.repomem.entry.Scope;
import dev.repomem.git.Git;
import dev.repomem.git.History;
import dev.repomem.git.WorkTree;
import dev.repomem.search.Bar;
import dev.repomem.search.Embedder;
import dev.repomem.search.Progress;
import dev.repomem.settings.Semantic;
import dev.repomem.settings.Settings;
import dev.repomem.store.Card;
import dev.repomem.store.CaughtUp;
import dev.repomem.store.EntryFile;
import dev.repomem.store.KeptRemotes;
import dev.repomem.store.Store;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.Task;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The memory as seen from one place. Opening it costs nothing, and each call sees the files as they are then. Closing
 * it saves the caches; without that nothing is lost but time.
 */
public final class Memory implements Closeable {
    private static final String WITHHELD = "withheld";

    private final Stores stores;
    private final Models models;
    private final boolean ownsModels;
    private @Nullable UseLog useLog;
    private final Clock clock;
    private final Environment environment;
    private final @Nullable Projects granted;
    private Optional<SharedProject.Indexer> indexer = Optional.empty();
    private @Nullable Memory shared;
    private @Nullable Finder finder;

    public Memory(Place place, Environment environment, Clock clock) {
        this(new Stores(place, environment, clock), environment, clock, new Models(environment), true, null);
    }

    /** Opens one of several memories in a process. The models stay the caller's to close. */
    public Memory(Place place, Environment environment, Clock clock, Models models) {
        this(new Stores(place, environment, clock), environment, clock, models, false, null);
    }

    /** As above, for a caller who may reach only these projects in place of the person's own. */
    public Memory(Place place, Environment environment, Clock clock, Models models, Projects projects) {
        this(new Stores(place, environment, clock), environment, clock, models, false, projects);
    }

    private Memory(
            Stores stores,
            Environment environment,
            Clock clock,
            Models models,
            boolean ownsModels,
            @Nullable Projects granted) {
        this.stores = stores;
        this.models = models;
        this.ownsModels = ownsModels;
        this.clock = clock;
        this.environment = environment;
        this.granted = granted;
    }

    static Memory shared(
            WorkTree tree,
            Environment environment,
            Clock clock,
            Models models,
            Optional<SharedProject.Indexer> indexer) {
        Memory memory = new Memory(Stores.shared(tree, environment, clock), environment, clock, models, false, null);
        memory.indexer = indexer;
        return memory;
    }

    static Memory lobby(Projects projects, Environment environment, Clock clock, Models models) {
        return new Memory(Stores.none(), environment, clock, models, false, projects);
    }

    /** Opens a guest's view of this shared memory. */
    Memory openFor(Guest guest) {
        Memory memory = new Memory(
                stores.openFor(guest, environment, clock), environment, clock, models, false, guest.projects());
        memory.shared = this;
        return memory;
    }

    public Audience audience() {
        return stores.audience();
    }

    /** Returns the project's files that this memory may look at, or nothing outside a project. */
    public Optional<Code> code() {
        return place() instanceof Place.Project ? Optional.of(stores.code()) : Optional.empty();
    }

    /** Returns the cache folder for what is made from the journal. */
    public Path journalCache() {
        return stores.journalCache();
    }

    /** Returns what may stand for a card's version in a reply. A weak credential can be guessed from the real one. */
    public String versionOf(Card card) {
        return !stores.seesCredentials() && (card.credential() || card.conflicted()) ? WITHHELD : card.version();
    }

    /** Returns the projects that this memory's caller may name, list and open. */
    public Projects projects() {
        return granted != null
                ? granted
                : new OwnProjects(this, environment, other -> new Memory(other, environment, clock, models));
    }

    public Place place() {
        return stores.place();
    }

    public Instant now() {
        return clock.instant();
    }

    /** Returns the project's settings, or outside one the person's. */
    public Settings settings() {
        return stores.nearest().settings();
    }

    /** Returns the stores that can be reached from here, the nearest first. */
    public List<Store> stores() {
        return stores.all();
    }

    /** Returns each store's folder after a line break. Memories that agree in this read the same files. */
    public String roots() {
        StringBuilder roots = new StringBuilder();
        for (Store store : stores.all()) {
            roots.append('\n').append(store.layout().root());
        }
        return roots.toString();
    }

    /** Returns the store that holds one of the library's cards. */
    public Store storeOf(Card card) {
        return stores.of(card.scope());
    }

    /** Returns the team's store, or throws a {@link dev.repomem.system.UserError} outside a project. */
    public Store projectStore() {
        return stores.of(Scope.PROJECT);
    }

    /** Returns the store that holds the journal, or throws a {@link dev.repomem.system.UserError} outside a project. */
    public Store localStore() {
        return stores.of(Scope.LOCAL);
    }

    public Library library() throws IOException {
        return stores.library();
    }

    /** Returns the library, having made sure that what it says of staleness does not come from a cache. */
    public Library exactLibrary() throws IOException {
        stores.lookAgain();
        return library();
    }

    /** Returns the library but for the journal's records, which spares a short process their cost. */
    public Library libraryWithoutSessions() throws IOException {
        return stores.libraryWithoutSessions();
    }

    /** Returns the library at less cost, for a caller that then asks whether it holds. */
    public Glance glance() throws IOException {
        return new Glance(stores);
    }

    public Change write(Arguments arguments) throws IOException {
        return new Author(stores, clock).write(arguments, finder());
    }

    public Change update(Arguments arguments) throws IOException {
        return new Author(stores, clock).update(arguments);
    }

    public Change delete(Arguments arguments) throws IOException {
        return new Author(stores, clock).delete(arguments);
    }

    /** Opens the entry that the {@code id} argument names, with its history. Nothing else shows a credential. */
    public Opened get(Arguments arguments) throws IOException {
        Library library = library();
        Card card = References.find(library, arguments.required("id"));
        EntryFile file = stores.read(card);
        if (arguments.word("cursor").isEmpty()) {
            useLog().add(card, now());
        }
        stores.lookAgain();
        Background background = new Background(stores);
        Opened opened = opened(card, file, background.historyOf(card, file.entry()), library)
                .withNotes(background.driftNotes(card, library));
        return stores.mayRead(file)
                ? opened
                : opened.masked().withNotes(List.of("The entry keeps a credential, which this token may not read."));
    }

    /** Reads one of many entries, with its credentials masked, or nothing if its file has gone or broken since it was listed. */
    public Optional<Opened> read(Card card, Library library) throws IOException {
        return stores.of(card.scope())
                .read(card)
                .filter(EntryFile::isReadable)
                .map(file -> opened(card, file, Optional.empty(), library).masked());
    }

    public Found search(Arguments arguments) throws IOException {
        return finder().search(arguments);
    }

    Found rank(Arguments arguments, Predicate<Card> among) throws IOException {
        return finder().rank(arguments, among);
    }

    /** Returns the few cards of a library that bear on a text, best first, and often none. */
    public List<Card> relevant(String text, Bar bar, Library library, Predicate<Card> filter, int limit)
            throws IOException {
        return library.cards().isEmpty() ? List.of() : finder().relevant(text, bar, library, filter, limit);
    }

    /** Returns the entries that pass the same filters as a search takes. */
    public List<Card> select(Arguments arguments, Library library) {
        return library.cards().stream()
                .filter(new Filter(arguments, stores, library, now()))
                .toList();
    }

    public Uses uses() {
        return useLog().current();
    }

    /** Tries the model that the settings name, and says why it does not work if it does not. */
    public Optional<String> modelProblem() {
        return models.of(settings().semantic()).flatMap(Embedder::problem);
    }

    /** Starts loading the bundled model on another thread, for a search that must first list the entries. */
    public void loadModelAhead() {
        Semantic semantic = settings().semantic();
        if (semantic instanceof Semantic.Bundled && stores.all().stream().anyMatch(Memory::hasFolder)) {
            models.of(semantic).ifPresent(model -> Task.start("model", model::problem));
        }
    }

    /** Finishes indexing in the foreground, and returns how many entries the index holds. */
    public int index(Progress progress) throws IOException {
        return finder().index(progress);
    }

    /** Commits the writes that are still to be committed, in each scope. */
    public Map<Scope, CaughtUp> commit() throws IOException {
        Map<Scope, CaughtUp> results = new EnumMap<>(Scope.class);
        for (Store store : stores.all()) {
            results.put(store.layout().scope(), store.commitBacklog());
        }
        return results;
    }

    /** Returns a warning for each store that has gained a remote since credentials were last found safe in it. */
    public List<String> remoteWarnings(Library library) {
        List<String> warnings = new ArrayList<>();
        for (Store store : stores.all()) {
            Optional<Git> git = store.git();
            Scope scope = store.layout().scope();
            try {
                KeptRemotes kept = git.isEmpty() ? null : new KeptRemotes(git.get());
                List<String> added =
                        kept != null && (kept.exists() || library.hasCredentials(scope)) ? kept.added() : List.of();
                if (!added.isEmpty()) {
                    warnings.add("The remotes have changed since credentials were kept in the " + scope.word()
                            + " memory. Do not push to " + OneLine.of(String.join(", ", added), 120)
                            + " unless it is private.");
                }
            } catch (IOException e) {
                // Without a git that works nothing is pushed either.
            }
        }
        return warnings;
    }

    /** Returns the files that this branch or the work tree changes, for its owner and if git can say. Any thread may ask. */
    public Set<String> filesChangedOnBranch() {
        Optional<Git> git = place() instanceof Place.Project && audience() == Audience.LOCAL
                ? stores.nearest().git()
                : Optional.empty();
        try {
            return git.isEmpty() ? Set.of() : new History(git.get()).filesChangedOnBranch();
        } catch (IOException e) {
            return Set.of();
        }
    }

    @Override
    public void close() throws IOException {
        stores.close();
        if (finder != null) {
            finder.close();
        }
        if (ownsModels) {
            models.close();
        }
    }

    /** For this package's use cases that are opened on a memory. */
    Stores reach() {
        return stores;
    }

    private Opened opened(Card card, EntryFile file, Optional<List<History.Change>> history, Library library) {
        List<String> notes = new ArrayList<>();
        for (Card successor : library.successors(card)) {
            notes.add("Superseded by " + OneLine.of(successor.id(), 60) + ".");
        }
        for (Card rival : library.rivals(card)) {
            notes.add("Disputed: this entry and " + OneLine.of(rival.id(), 60)
                    + " supersede each other. Clear 'supersedes' on the one that is wrong.");
        }
        return new Opened(
                card,
                library.pointer(card),
                stores.shownPath(card),
                stores.mayRead(file) ? file.version() : WITHHELD,
                library.status(card),
                file.entry(),
                file.theirs(),
                history,
                library.staleFiles(card),
                notes);
    }

    private static boolean hasFolder(Store store) {
        return store.layout().root().resolve(store.layout().entries()).toFile().exists();
    }

    private synchronized Finder finder() {
        if (finder == null) {
            finder = new Finder(stores, models, useLog(), clock, indexer, shared == null ? null : shared.finder());
        }
        return finder;
    }

    private synchronized UseLog useLog() {
        if (useLog == null) {
            useLog = shared == null ? new UseLog(stores.sharedCache().resolve("uses")) : shared.useLog();
        }
        return useLog;
    }
}
