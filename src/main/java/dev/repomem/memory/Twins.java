package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Summaries;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.system.Digest;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs arriving entries with the stored ones that they are, or once were. Each stored entry is paired once. */
final class Twins {
    /** A stored entry, and whether it says what the arrival says. */
    record Twin(Card card, boolean same) {}

    /** An arrival as it would be stored, with its credentials masked. */
    record Wanted(Arrival arrival, Entry masked) {}

    private record Stored(Card card, Entry masked) {}

    /** The ways to recognise an entry, surest first. */
    private enum Sign {
        ID_AND_TEXT,
        ID,
        TEXT,
        SOURCE_AND_CONTENT,
        SOURCE_AND_HEADLINE;

        String of(Entry entry) {
            return switch (this) {
                case ID_AND_TEXT -> entry.id() + textOf(entry);
                case ID -> entry.id();
                case TEXT -> textOf(entry);
                case SOURCE_AND_CONTENT ->
                    entry.source() + '\0' + entry.content().strip();
                case SOURCE_AND_HEADLINE -> entry.source() + '\0' + Summaries.headline(entry);
            };
        }

        boolean appliesTo(Arrival arrival) {
            return switch (this) {
                case ID_AND_TEXT, ID -> arrival.exported();
                case TEXT -> true;
                case SOURCE_AND_CONTENT, SOURCE_AND_HEADLINE ->
                    !arrival.exported() && !arrival.entry().source().isEmpty();
            };
        }
    }

    private Twins() {}

    /** Returns the twins by the place of their arrival in the list. All arrivals are for one scope. */
    static Map<Integer, Twin> of(List<Wanted> wanted, List<Card> cards, Scope scope, Stores stores) throws IOException {
        List<Stored> stored = candidates(wanted, cards, stores);
        Map<Integer, Twin> twins = new HashMap<>();
        Set<Card> paired = new HashSet<>();
        for (Sign sign : Sign.values()) {
            // An entry that somebody has moved to another scope must not come back to this one unasked.
            for (boolean elsewhere : List.of(false, true)) {
                Map<String, Deque<Stored>> free = new HashMap<>();
                stored.stream()
                        .filter(one -> (one.card().scope() != scope) == elsewhere && !paired.contains(one.card()))
                        .forEach(one -> free.computeIfAbsent(sign.of(one.masked()), key -> new ArrayDeque<>())
                                .add(one));
                for (int i = 0; i < wanted.size() && !free.isEmpty(); i++) {
                    Arrival arrival = wanted.get(i).arrival();
                    boolean staysHere = arrival.chosen() || (arrival.exported() && sign == Sign.TEXT);
                    if (twins.containsKey(i) || !sign.appliesTo(arrival) || (elsewhere && staysHere)) {
                        continue;
                    }
                    Entry entry = wanted.get(i).masked();
                    Deque<Stored> found = free.get(sign.of(entry));
                    if (found != null && !found.isEmpty()) {
                        Stored twin = found.remove();
                        paired.add(twin.card());
                        boolean same = sign == Sign.TEXT
                                || (sign == Sign.ID_AND_TEXT && restOf(entry).equals(restOf(twin.masked())));
                        twins.put(i, new Twin(twin.card(), same));
                    }
                }
            }
        }
        return twins;
    }

    /** Names what a masked entry says, whatever its id, tags and origin. */
    static String textOf(Entry entry) {
        return Digest.of(String.join(
                "\0",
                Summaries.headline(entry),
                entry.content().strip(),
                entry.why().strip(),
                entry.apply().strip()));
    }

    private static Map<String, Object> restOf(Entry entry) {
        Map<String, Object> fields = EntryFields.of(entry);
        fields.keySet().removeAll(Set.of("summary", "content", "why", "apply", "secrets"));
        return fields;
    }

    /** Reads only the files whose cards have something in common with an arrival. */
    private static List<Stored> candidates(List<Wanted> wanted, List<Card> cards, Stores stores) throws IOException {
        Set<String> names = new HashSet<>();
        Set<Integer> hashes = new HashSet<>();
        for (Wanted one : wanted) {
            names.add(one.masked().id());
            names.add(Masks.headline(one.masked()));
            hashes.add(Card.hashOf(one.masked().content()));
        }
        List<Stored> stored = new ArrayList<>();
        for (Card card : cards) {
            if (names.contains(card.id()) || names.contains(card.headline()) || hashes.contains(card.contentHash())) {
                stores.of(card.scope())
                        .read(card)
                        .filter(EntryFile::isReadable)
                        .ifPresent(file -> stored.add(
                                new Stored(card, card.credential() ? Masks.hide(file.entry()) : file.entry())));
            }
        }
        return stored;
    }
}
