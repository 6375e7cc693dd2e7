package dev.repomem.memory;

import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.Problem;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words by which a call names an entry: its id, the start of that, or its file's path, with or without its scope. */
public final class References {
    static final int CANDIDATES_LISTED = 8;

    private static final int SHORTEST_PREFIX = 4;
    private static final Pattern PLAIN_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    private final Map<String, Integer> filesById = new HashMap<>();

    public References(Library library) {
        library.cards().forEach(card -> filesById.merge(card.id(), 1, Integer::sum));
    }

    /** Returns what a call must give as {@code id} to reach this entry and no other. */
    public String of(Card card) {
        return filesById.getOrDefault(card.id(), 0) == 1
                        && PLAIN_ID.matcher(card.id()).matches()
                ? card.id()
                : placeOf(card);
    }

    public boolean hasId(String id) {
        return filesById.containsKey(id);
    }

    /** Finds an entry by its id, a unique prefix of it, or the path of its file; or throws a {@link UserError}. */
    static Card find(Library library, String reference) {
        // Models sometimes pass "[→ id]", or the whole pointer line.
        String id = reference
                .replaceFirst("^(?:- )?\\[?[→=] ?([^\\]]+)(?:\\].*)?$", "$1")
                .strip();
        List<Card> found = library.withId(id);
        if (found.isEmpty()) {
            found = matching(library, card -> card.id().equalsIgnoreCase(id) || namesFileOf(card, id));
        }
        if (found.isEmpty()) {
            found = matching(library, card -> answersTo(card.id(), id));
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        throw found.isEmpty() ? unknown(library, id) : ambiguous(id, found);
    }

    /** Tells whether what was given is an id, or enough of its start. */
    static boolean answersTo(String id, String given) {
        return (!given.isEmpty() && id.equalsIgnoreCase(given))
                || (given.length() >= SHORTEST_PREFIX && id.regionMatches(true, 0, given, 0, given.length()));
    }

    static boolean namesFileOf(Card card, String given) {
        return given.equals(card.path()) || given.equals(placeOf(card));
    }

    static String placeOf(Card card) {
        return card.scope().word() + ":" + card.path();
    }

    private static List<Card> matching(Library library, Predicate<Card> test) {
        return library.cards().stream().filter(test).toList();
    }

    private static UserError unknown(Library library, String id) {
        String shown = OneLine.of(Masks.hide(id), 60);
        for (Problem problem : library.problems()) {
            String name = problem.path().substring(problem.path().lastIndexOf('/') + 1);
            if (id.length() >= SHORTEST_PREFIX ? name.contains(id) : name.startsWith(id + ".")) {
                return new UserError("The file of '" + shown + "' cannot be read: " + problem.describe())
                        .withHint("Mend the file by hand; repomem leaves it as it is.");
            }
        }
        return new UserError("No entry has the id '" + shown + "'")
                .withHint(
                        id.length() < SHORTEST_PREFIX
                                ? "Give the whole id, or at least its first " + SHORTEST_PREFIX + " characters."
                                : "Search for the entry to get its id. It may have been deleted, or be on another branch.");
    }

    private static UserError ambiguous(String id, List<Card> found) {
        String shown = OneLine.of(id, 60);
        boolean oneId = found.stream().map(Card::id).distinct().count() == 1;
        String candidates = found.stream()
                .limit(CANDIDATES_LISTED)
                .map(card -> OneLine.of(oneId ? placeOf(card) : card.id(), 200))
                .collect(Collectors.joining(", ", "", found.size() > CANDIDATES_LISTED ? ", …" : ""));
        return oneId
                ? new UserError(found.size() + " files have the id '"
                                + OneLine.of(found.get(0).id(), 60) + "'")
                        .withHint("Give one of these in place of the id: " + candidates)
                : new UserError(found.size() + " entries have an id starting with '" + shown + "'")
                        .withHint("Use a longer id: " + candidates);
    }
}
