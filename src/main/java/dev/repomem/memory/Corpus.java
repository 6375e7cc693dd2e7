package dev.repomem.memory;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Session;
import dev.repomem.search.SearchText;
import dev.repomem.search.Searchable;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Store;
import dev.repomem.system.Digest;
import dev.repomem.system.Release;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries of all scopes as the index sees them, with their credentials masked. Thread-safe. */
final class Corpus {
    private final Stores stores;
    private final Part part;
    private @Nullable Library library;
    private List<Item> items = List.of();
    private volatile Uses uses = Uses.NONE;
    private volatile Instant now = Instant.EPOCH;

    /** The journal has an index of its own, so that its size costs other searches nothing. */
    enum Part {
        KNOWLEDGE,
        JOURNAL
    }

    Corpus(Stores stores, Part part) {
        this.part = part;
        this.stores = stores;
    }

    /** Returns an item for each card of this part; the same list for the same library. */
    synchronized List<Item> of(Library current) {
        if (current != library) {
            IdentityHashMap<Card, Item> known = new IdentityHashMap<>(items.size());
            items.forEach(item -> known.put(item.card, item));
            List<Item> next = new ArrayList<>(current.cards().size());
            for (Card card : current.cards()) {
                if ((card.kind() == Kind.SESSION) == (part == Part.JOURNAL)) {
                    Item item = known.get(card);
                    next.add(item == null ? new Item(card, stores.of(card.scope())) : item);
                }
            }
            items = Collections.unmodifiableList(next);
            library = current;
        }
        return items;
    }

    /** Sets what the items report as their use from now on. */
    void weighBy(Uses latest, Instant time) {
        uses = latest;
        now = time;
    }

    /** Returns what is indexed of an entry that is masked already. */
    static SearchText textOf(Entry entry) {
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

    final class Item implements Searchable {
        private final Card card;
        private final Store store;
        private final String key;

        private Item(Card card, Store store) {
            this.card = card;
            this.store = store;
            // Another release may make another text of the same file.
            this.key = Digest.of(Release.version() + " " + card.scope() + " " + card.version() + " " + card.path());
        }

        Card card() {
            return card;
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

        @Override
        public double use() {
            return uses == Uses.NONE ? 0 : uses.strength(card, now);
        }
    }
}
