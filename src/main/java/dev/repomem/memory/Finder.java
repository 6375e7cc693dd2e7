package dev.repomem.memory;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Session;
import dev.repomem.search.Progress;
import dev.repomem.search.Results;
import dev.repomem.search.SearchIndex;
import dev.repomem.search.SearchText;
import dev.repomem.search.Searchable;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Store;
import dev.repomem.system.Digest;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.Release;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Searches all scopes through one index, so that their scores can be compared. */
final class Finder implements Closeable {
    private static final int DEFAULT_LIMIT = 10;
    private static final int MOST_HITS = 1_000;

    private final Stores stores;
    private final Clock clock;
    private final Path cache;
    private final SearchIndex index;
    private @Nullable Library indexed;
    private List<Item> corpus = List.of();

    Finder(Stores stores, Clock clock) {
        this.stores = stores;
        this.clock = clock;
        this.cache = stores.nearest().layout().cache();
        this.index = new SearchIndex(cache.resolve("index"));
    }

    Found search(Arguments arguments) throws IOException {
        Library library = stores.library();
        Filter filter = new Filter(arguments, stores, library, clock.instant());
        int limit = limit(arguments);
        Optional<String> query = arguments.word("query");
        if (query.isEmpty() || library.cards().isEmpty()) {
            List<Found.Match> newest = library.cards().stream()
                    .filter(filter)
                    .sorted(Comparator.comparingLong(Card::created).reversed())
                    .limit(limit)
                    .map(card -> new Found.Match(card, ""))
                    .toList();
            return new Found(library, newest, List.of());
        }
        Results<Item> results = index.search(corpus(library), query.get(), item -> filter.test(item.card), limit);
        List<Found.Match> matches = results.hits().stream()
                .map(hit -> new Found.Match(hit.item().card, hit.excerpt()))
                .toList();
        return new Found(library, matches, results.remarks());
    }

    /** Finishes indexing, and returns how many entries the index holds. */
    int index(Progress progress) throws IOException {
        Library library = stores.library();
        index.update(corpus(library), progress);
        return library.cards().size();
    }

    @Override
    public void close() throws IOException {
        index.close();
    }

    private static int limit(Arguments arguments) {
        double limit = arguments.number("limit").orElse((double) DEFAULT_LIMIT);
        if (limit < 1) {
            throw new UserError("'limit' must be 1 or more")
                    .withHint("Leave it out for " + DEFAULT_LIMIT + " entries.");
        }
        return (int) Math.min(limit, MOST_HITS);
    }

    private List<Item> corpus(Library library) {
        if (library != indexed) {
            preparePrivateCache();
            IdentityHashMap<Card, Item> known = new IdentityHashMap<>(corpus.size());
            corpus.forEach(item -> known.put(item.card, item));
            List<Item> items = new ArrayList<>(library.cards().size());
            for (Card card : library.cards()) {
                Item item = known.get(card);
                items.add(item == null ? new Item(card, stores.of(card.scope())) : item);
            }
            corpus = Collections.unmodifiableList(items);
            indexed = library;
        }
        return corpus;
    }

    /** The index holds the text of private entries too. */
    private void preparePrivateCache() {
        try {
            DurableFiles.createPrivateFolder(cache);
        } catch (IOException readOnly) {
            // The index then stays in memory.
        }
    }

    private static SearchText textOf(Entry entry) {
        List<String> parts = new ArrayList<>(List.of(entry.content(), entry.why(), entry.apply()));
        entry.files().stream().map(Anchor::path).forEach(parts::add);
        parts.addAll(entry.onCommands());
        parts.addAll(entry.onPaths());
        Session session = entry.session();
        if (session != null) {
            parts.add(session.task());
            List.of(session.errors(), session.approaches(), session.nextSteps()).forEach(parts::addAll);
        }
        parts.removeIf(String::isEmpty);
        return new SearchText(entry.summary(), entry.tags(), String.join("\n", parts));
    }

    /** A card as the index sees it. */
    private static final class Item implements Searchable {
        private final Card card;
        private final Store store;
        private final String key;

        Item(Card card, Store store) {
            this.card = card;
            this.store = store;
            // Another release may make another text of the same file.
            this.key = Digest.of(Release.version() + " " + card.scope() + " " + card.version() + " " + card.path());
        }

        @Override
        public String key() {
            return key;
        }

        @Override
        public Optional<SearchText> text() {
            try {
                return store.read(card)
                        .filter(file -> file.isReadable() && file.version().equals(card.version()))
                        .map(EntryFile::entry)
                        .map(entry -> textOf(card.credential() ? Masks.hide(entry) : entry));
            } catch (IOException unreadable) {
                return Optional.empty();
            }
        }
    }
}
