package dev.repomem.upkeep;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Status;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.References;
import dev.repomem.store.Card;
import dev.repomem.system.Digest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A {@link Review} in the making: the memory at one moment, the items so far, and the entries that those are about. */
final class Agenda {
    final Memory memory;
    final Library library;

    private final References references;
    private final Set<Card> claimed = new HashSet<>();
    private final List<ReviewItem> items = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();

    /** What to do about an item; the components are those of a {@link ReviewItem}. */
    record Advice(String proposal, Remedy remedy, String otherwise) {}

    Agenda(Memory memory) throws IOException {
        this.memory = memory;
        this.library = memory.exactLibrary();
        this.references = new References(library);
    }

    /** Returns the entries that pass a test and that no item is about yet, oldest first. */
    List<Card> open(Predicate<Card> test) {
        return library.cards().stream()
                .filter(card -> test.test(card) && isOpen(card))
                .sorted(Comparator.comparingLong(Card::created).thenComparing(Card::path))
                .toList();
    }

    boolean isOpen(Card card) {
        return !claimed.contains(card);
    }

    void claim(Card card) {
        claimed.add(card);
    }

    /** Tells whether no entry here has the id of one from another project. */
    boolean isForeign(Card card) {
        return !references.hasId(card.id());
    }

    boolean isActive(Card card) {
        return library.status(card) == Status.ACTIVE;
    }

    /** Reads an entry, with its credentials masked, or nothing if its file has gone since. */
    Optional<Entry> read(Card card) throws IOException {
        return memory.read(card, library).map(Opened::entry);
    }

    String reference(Card card) {
        return references.of(card);
    }

    Remedy update(Card card, String field, Object value) {
        return new Remedy.Update(reference(card), Map.of(field, value));
    }

    /** Adds an item about the first of some entries. */
    void add(Concern concern, List<Card> cards, String reason, String text, Advice advice) {
        claim(cards.get(0));
        String versions = cards.stream().map(memory::versionOf).collect(Collectors.joining());
        add(concern, cards.stream().map(library::pointer).toList(), versions, reason, text, advice);
    }

    void add(Concern concern, List<Pointer> entries, String versions, String reason, String text, Advice advice) {
        String key = Digest.of(concern + versions + advice.remedy());
        items.add(new ReviewItem(
                key, concern, entries, reason, text, advice.proposal(), advice.remedy(), advice.otherwise()));
    }

    void notice(String sentence) {
        notices.add(sentence);
    }

    Review review() {
        return new Review(
                items.stream().sorted(Comparator.comparing(ReviewItem::concern)).toList(), List.copyOf(notices));
    }
}
