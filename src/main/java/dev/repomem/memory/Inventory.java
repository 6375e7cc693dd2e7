package dev.repomem.memory;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The entries as a person looks through them. Nothing that it returns holds a credential, or counts as a use. */
public final class Inventory {
    private static final int MOST_MATCHES = 50;

    private final Memory memory;
    private final Library library;
    private @Nullable References references;

    /** Which entries a selection is of, by their status. */
    public enum State implements Keyword {
        ACTIVE,
        STALE,
        PROPOSED,
        ARCHIVED,
        ANY,
        DELETED
    }

    /** What a person has narrowed the list to. An empty query or tag does not narrow it. */
    public record Selection(String query, String tag, Optional<Kind> kind, Optional<Scope> scope, State state) {}

    /** Takes the entries as they are now. */
    public Inventory(Memory memory) throws IOException {
        this.memory = memory;
        this.library = memory.library();
    }

    public Library library() {
        return library;
    }

    /** Returns the best matches of a query, or without one all that pass: the pinned, then the newest. */
    public Found select(Selection selection) throws IOException {
        Predicate<Card> filter = filterOf(selection);
        List<Found.Match> listed = library.cards().stream()
                .filter(card -> holdsAll(card.id() + " " + card.headline() + " " + card.tags(), selection.query()))
                .filter(filter)
                .sorted(Comparator.comparing(Card::pinned)
                        .thenComparingLong(Card::created)
                        .reversed())
                .map(card -> new Found.Match(card, "", 0))
                .toList();
        if (selection.query().isBlank()) {
            return new Found(library, listed, List.of());
        }
        Map<String, Object> arguments =
                new HashMap<>(Map.of("query", selection.query(), "archived", true, "limit", MOST_MATCHES));
        selection.kind().ifPresent(kind -> arguments.put("kind", kind.word()));
        return merged(memory.rank(new Arguments(arguments), filter), listed);
    }

    /** Returns the last versions of the deleted entries, newest first. Of those only the headline is searched. */
    public List<Version> deleted(Selection selection) throws IOException {
        return new Chronicle(memory)
                .deleted().stream()
                        .filter(version -> {
                            EntryChange gone = version.change();
                            String kind = String.valueOf(lastValue(gone, "kind").orElse(Kind.NOTE.word()));
                            List<?> tags = (List<?>) lastValue(gone, "tags").orElse(List.of());
                            return admits(selection, Keyword.parse(Kind.class, kind), gone.scope(), tags)
                                    && holdsAll(gone.id() + " " + gone.headline(), selection.query());
                        })
                        .toList();
    }

    /** Opens an entry by its {@link #reference}, or returns nothing if no single one has that. */
    public Optional<Opened> open(String reference) throws IOException {
        List<Card> cards = library.cards().stream()
                .filter(card -> card.id().equals(reference)
                        || (reference.endsWith(card.path())
                                && References.placeOf(card).equals(reference)))
                .toList();
        return cards.size() == 1 ? memory.read(cards.get(0), library) : Optional.empty();
    }

    /** Returns what a call must give as {@code id} to reach this entry and no other. */
    public String reference(Card card) {
        if (references == null) {
            references = new References(library);
        }
        return references.of(card);
    }

    /**
     * Search knows no half-typed word and no proposed entry, so the headlines that hold the query come too: first if
     * search has found none of them.
     */
    private Found merged(Found ranked, List<Found.Match> literal) {
        Set<Card> found = ranked.matches().stream().map(Found.Match::card).collect(Collectors.toSet());
        boolean agree = literal.stream().anyMatch(match -> found.contains(match.card()));
        List<Found.Match> matches = new ArrayList<>(ranked.matches());
        matches.addAll(
                agree ? matches.size() : 0,
                literal.stream().filter(match -> !found.contains(match.card())).toList());
        List<String> remarks = new ArrayList<>(agree || literal.isEmpty() ? ranked.remarks() : List.of());
        if (matches.size() > MOST_MATCHES) {
            remarks.add("These are the best " + MOST_MATCHES + ". More words or a filter bring up others.");
        }
        return new Found(library, matches.subList(0, Math.min(matches.size(), MOST_MATCHES)), remarks);
    }

    private Predicate<Card> filterOf(Selection selection) {
        long oldest = SessionRecords.oldestKept(memory.settings(), memory.now());
        return card -> admits(selection, card.kind(), card.scope(), card.tags())
                && !SessionRecords.isExpired(card, oldest)
                && switch (selection.state()) {
                    case ACTIVE -> library.status(card) == Status.ACTIVE;
                    case STALE -> !library.staleFiles(card).isEmpty();
                    case PROPOSED -> library.status(card) == Status.PROPOSED;
                    case ARCHIVED -> library.status(card) == Status.ARCHIVED;
                    case ANY -> true;
                    case DELETED -> false;
                };
    }

    /** The journal's records would crowd out the rest, so they are listed only when asked for. */
    private static boolean admits(Selection selection, Kind kind, Scope scope, List<?> tags) {
        return selection.kind().map(kind::equals).orElse(kind != Kind.SESSION)
                && selection.scope().orElse(scope) == scope
                && (selection.tag().isEmpty() || tags.contains(selection.tag()));
    }

    private static boolean holdsAll(String text, String query) {
        if (query.isBlank()) {
            return true;
        }
        String lower = text.toLowerCase(Locale.ROOT);
        return Arrays.stream(query.toLowerCase(Locale.ROOT).split(" ", -1)).allMatch(word -> startsAWord(word, lower));
    }

    private static boolean startsAWord(String start, String text) {
        for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
            if (at == 0 || !Character.isLetter(text.charAt(at - 1))) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Object> lastValue(EntryChange gone, String name) {
        return gone.fields().stream()
                .filter(field -> field.field().equals(name))
                .findFirst()
                .map(FieldChange::before);
    }
}
