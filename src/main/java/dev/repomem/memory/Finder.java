package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.search.Bar;
import dev.repomem.search.Embedder;
import dev.repomem.search.Hit;
import dev.repomem.search.Progress;
import dev.repomem.search.Results;
import dev.repomem.search.SearchIndex;
import dev.repomem.secrets.Masks;
import dev.repomem.settings.Semantic;
import dev.repomem.store.Card;
import dev.repomem.store.Store;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Task;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches all scopes through one index, so that their scores can be compared. Remote callers share the index of their
 * project, which holds the team's entries alone. Thread-safe.
 */
final class Finder implements Closeable {
    private static final int DEFAULT_LIMIT = 10;
    private static final int MOST_HITS = 1_000;
    private static final int MOST_SIMILAR = 3;
    private static final String KEYWORDS_ONLY = "Only keywords were searched";

    /** By how much a global entry must match better than a project's own to come first. */
    private static final double GLOBAL_HANDICAP = 0.02;

    /** In a search that does not ask for them. */
    private static final int MOST_SESSIONS = 3;

    private final Stores stores;
    private final Models models;
    private final UseLog useLog;
    private final Clock clock;
    private final Corpus corpus;
    private final Corpus journal;
    private final Optional<SharedProject.Indexer> indexer;
    private final @Nullable Finder shared;
    private volatile Semantic semantic = new Semantic.Off();
    private @Nullable SearchIndex index;
    private @Nullable SearchIndex journalIndex;

    Finder(
            Stores stores,
            Models models,
            UseLog useLog,
            Clock clock,
            Optional<SharedProject.Indexer> indexer,
            @Nullable Finder shared) {
        this.indexer = indexer;
        this.shared = shared;
        this.stores = stores;
        this.models = models;
        this.useLog = useLog;
        this.clock = clock;
        this.corpus = shared == null ? new Corpus(stores, Corpus.Part.KNOWLEDGE) : shared.corpus;
        this.journal = new Corpus(stores, Corpus.Part.JOURNAL);
    }

    /** Sessions follow the other entries, and only a few of them unless the search asks for sessions. */
    Found search(Arguments arguments) throws IOException {
        return cut(rank(arguments, card -> true), limit(arguments));
    }

    /** Searches among some cards, and returns one match more than the limit if there is one. */
    Found rank(Arguments arguments, Predicate<Card> among) throws IOException {
        Library library = stores.library();
        Instant now = clock.instant();
        Predicate<Card> filter = among.and(new Filter(arguments, stores, library, now));
        long oldest = SessionRecords.oldestKept(stores.nearest().settings(), now);
        Predicate<Card> isKept = filter.and(card -> !SessionRecords.isExpired(card, oldest));
        int limit = limit(arguments);
        Optional<String> query = arguments.word("query");
        if (arguments.keyword("kind", Kind.class).equals(Optional.of(Kind.SESSION))
                || arguments.word("outcome").isPresent()) {
            return find(journal, query, library, isKept, limit + 1);
        }
        Found entries = find(corpus, query, library, filter, limit + 1);
        List<Found.Match> sessions =
                find(journal, query, library, isKept, MOST_SESSIONS + 1).matches();
        List<Found.Match> matches = new ArrayList<>(entries.matches());
        for (Found.Match session : sessions.subList(0, Math.min(sessions.size(), MOST_SESSIONS))) {
            // The two indexes' scores cannot be compared, and knowledge comes first.
            matches.add(query.isEmpty() ? session : new Found.Match(session.card(), session.excerpt(), -1));
        }
        if (query.isEmpty()) {
            matches.sort(Comparator.comparingLong(match -> -match.card().created()));
        }
        List<String> remarks = new ArrayList<>(entries.remarks());
        if (matches.stream()
                        .limit(limit)
                        .filter(match -> match.card().kind() == Kind.SESSION)
                        .count()
                < sessions.size()) {
            remarks.add("The journal has sessions that match and were left out; kind=\"session\" lists them.");
        }
        if (matches.isEmpty()
                && !arguments.flag("archived").orElse(false)
                && library.cards().stream().anyMatch(among.and(Archive::isDocument))) {
            remarks.add("The archive was not searched; archived=true includes it.");
        }
        return new Found(library, matches.subList(0, Math.min(matches.size(), limit + 1)), remarks);
    }

    private Found find(Corpus part, Optional<String> query, Library library, Predicate<Card> filter, int limit)
            throws IOException {
        if (query.isEmpty()) {
            List<Found.Match> newest = library.cards().stream()
                    .filter(card -> (card.kind() == Kind.SESSION) == (part == journal) && filter.test(card))
                    .sorted(Comparator.comparingLong(Card::created).reversed())
                    .limit(limit)
                    .map(card -> new Found.Match(card, "", (double) card.created()))
                    .toList();
            return new Found(library, newest, List.of());
        }
        List<Corpus.Item> items = part.of(part == journal ? library : indexed(library));
        if (items.isEmpty() || (part == journal && items.stream().noneMatch(item -> filter.test(item.card())))) {
            return new Found(library, List.of(), List.of());
        }
        SearchIndex current = part == journal ? journalIndex() : index();
        part.weighBy(useLog.current(), clock.instant());
        String text = part == journal ? query.get() : safeToSend(query.get());
        Results<Corpus.Item> results = current.search(items, text, item -> filter.test(item.card()), limit);
        List<Found.Match> matches = results.hits().stream()
                .map(Finder::matchOf)
                .sorted(Comparator.comparingDouble(Found.Match::score).reversed())
                .toList();
        return new Found(
                library,
                matches,
                results.remarks().stream().map(this::forAudience).toList());
    }

    List<Card> relevant(String text, Bar bar, Library library, Predicate<Card> filter, int limit) throws IOException {
        SearchIndex current = index();
        String query = safeToSend(text);
        return current
                .relevant(corpus.of(indexed(library)), query, bar, item -> filter.test(item.card()), limit)
                .stream()
                .map(hit -> hit.item().card())
                .toList();
    }

    /**
     * Starts looking for the active entries that resemble a new one, other than those it supersedes.
     */
    Task<List<Pointer>> similarTo(Entry entry, Library library) throws IOException {
        Library before = indexed(library);
        SearchIndex current = index();
        Predicate<Corpus.Item> counts = item -> library.status(item.card()) == Status.ACTIVE
                && !entry.supersedes().contains(item.card().id());
        return Task.start("similar", () -> {
            try {
                return current
                        .similar(corpus.of(before), Corpus.textOf(Masks.hide(entry)), counts, MOST_SIMILAR)
                        .stream()
                        .map(hit -> library.pointer(hit.item().card()))
                        .toList();
            } catch (IOException | RuntimeException saidByTheNextSearch) {
                // The entry is saved by now, and a failure would say that it is not.
                return List.of();
            }
        });
    }

    /** Finishes indexing, and returns how many entries the index holds. */
    int index(Progress progress) throws IOException {
        Library library = stores.library();
        index().update(corpus.of(indexed(library)), progress);
        if (!journal.of(library).isEmpty()) {
            journalIndex().update(journal.of(library), progress);
        }
        return library.cards().size();
    }

    @Override
    public synchronized void close() {
        if (journalIndex != null) {
            journalIndex.close();
            journalIndex = null;
        }
        if (index != null) {
            index.close();
            index = null;
        }
    }

    /** Returns the library that the index is made from, which for a remote caller is the one that all of them have. */
    private Library indexed(Library library) throws IOException {
        return shared == null ? library : shared.stores.library();
    }

    /** Why a model fails is the operator's business, and can name a file or a URL. */
    private String forAudience(String remark) {
        if (stores.audience() == Audience.LOCAL) {
            return remark;
        }
        return remark.startsWith(KEYWORDS_ONLY)
                ? KEYWORDS_ONLY + ", because the server's model does not answer."
                : remark.replaceFirst(" `repomem .*", "");
    }

    /** A credential that is searched for must not leave the machine either. Ask after {@link #index()}. */
    private String safeToSend(String query) {
        return (shared == null ? semantic : shared.semantic) instanceof Semantic.Endpoint ? Masks.hide(query) : query;
    }

    /** Keeps the matches within the limit, and says if there were more. */
    private static Found cut(Found found, int limit) {
        if (found.matches().size() <= limit) {
            return found;
        }
        List<String> remarks = new ArrayList<>(found.remarks());
        remarks.add(leftOut(limit));
        return new Found(found.library(), found.matches().subList(0, limit), remarks);
    }

    private static Found.Match matchOf(Hit<Corpus.Item> hit) {
        Card card = hit.item().card();
        return new Found.Match(card, hit.excerpt(), hit.score() - (card.scope() == Scope.GLOBAL ? GLOBAL_HANDICAP : 0));
    }

    static String leftOut(int limit) {
        return "The limit of " + limit + " left out lower-ranked entries.";
    }

    static int limit(Arguments arguments) {
        double limit = arguments.number("limit").orElse((double) DEFAULT_LIMIT);
        if (limit < 1) {
            throw new UserError("'limit' must be 1 or more")
                    .withHint("Leave it out for " + DEFAULT_LIMIT + " entries.");
        }
        return (int) Math.min(limit, MOST_HITS);
    }

    /** Returns the index for the model that the settings name now. */
    private synchronized SearchIndex index() {
        if (shared != null) {
            return shared.index();
        }
        Store store = stores.nearest();
        Semantic wanted = store.settings().semantic();
        if (index == null || !wanted.equals(semantic)) {
            close();
            semantic = wanted;
            Optional<Embedder> model = models.of(wanted);
            index = indexer.isPresent()
                    ? indexer.get().open(model)
                    : indexIn(store.layout().cache(), model);
        }
        return index;
    }

    private SearchIndex indexIn(Path cache, Optional<Embedder> model) {
        Path folder = privately(cache).resolve("index");
        return model.isEmpty()
                ? new SearchIndex(folder)
                : new SearchIndex(
                        folder, model.get(), privately(stores.sharedCache()).resolve("vectors"));
    }

    /** By keywords alone, so that no record is embedded, or sent to an endpoint for that. */
    private synchronized SearchIndex journalIndex() {
        if (journalIndex == null) {
            journalIndex = new SearchIndex(privately(stores.journalCache()).resolve("journal-index"));
        }
        return journalIndex;
    }

    /** The index holds the text of private entries too. */
    private static Path privately(Path cache) {
        try {
            DurableFiles.createPrivateFolder(cache);
        } catch (IOException readOnly) {
            // The index then stays in memory.
        }
        return cache;
    }
}
