package dev.repomem.memory;

import dev.repomem.anchor.Drift;
import dev.repomem.anchor.Staleness;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries of several scopes at one moment, what they say about each other, and how they fit today's code. */
public final class Library {
    private static final int LONGEST_CYCLE = 64;

    private final List<Contents> sources;
    private final List<Card> cards;
    private final @Nullable Staleness staleness;

    /** In one array, since a write would otherwise fetch every card from memory to compare it. */
    private final int[] contentHashes;

    private final List<Problem> problems = new ArrayList<>();
    private final Set<Scope> withCredentials = new HashSet<>();
    private final Map<String, List<Card>> successorsById = new HashMap<>();
    private volatile @Nullable List<Namesakes> namesakes;

    /** Two files with one id, as a copied file leaves. */
    public record Namesakes(Card first, Card later) {}

    Library(List<Contents> sources, @Nullable Staleness staleness) {
        this.sources = sources;
        this.staleness = staleness;
        List<Card> all = new ArrayList<>();
        for (Contents contents : sources) {
            all.addAll(contents.cards());
            problems.addAll(contents.problems());
        }
        cards = Collections.unmodifiableList(all);
        contentHashes = new int[all.size()];
        for (int i = 0; i < contentHashes.length; i++) {
            Card card = all.get(i);
            contentHashes[i] = card.contentHash();
            if (card.credential()) {
                withCredentials.add(card.scope());
            }
            if (!card.supersedes().isEmpty() && card.status() != Status.PROPOSED) {
                for (String id : card.supersedes()) {
                    successorsById.computeIfAbsent(id, key -> new ArrayList<>()).add(card);
                }
            }
        }
    }

    /** Returns every entry, in an order that changes only as files come and go. */
    public List<Card> cards() {
        return cards;
    }

    public List<Problem> problems() {
        return Collections.unmodifiableList(problems);
    }

    /** Returns a pair for each file that repeats an id. Every reply asks, so they are looked for once. */
    public List<Namesakes> namesakes() {
        List<Namesakes> known = namesakes;
        if (known == null) {
            Map<String, Card> firsts = new HashMap<>(cards.size() * 2);
            List<Namesakes> found = new ArrayList<>();
            for (Card card : cards) {
                Card first = firsts.putIfAbsent(card.id(), card);
                if (first != null) {
                    found.add(new Namesakes(first, card));
                }
            }
            known = List.copyOf(found);
            namesakes = known;
        }
        return known;
    }

    public boolean hasCredentials(Scope scope) {
        return withCredentials.contains(scope);
    }

    /** Returns an entry's status, in which being superseded counts as archived. */
    public Status status(Card card) {
        return card.status() == Status.ACTIVE && !successors(card).isEmpty() ? Status.ARCHIVED : card.status();
    }

    /** Returns the entries that replace this one. Those that it replaces in turn do not count: that is a dispute. */
    List<Card> successors(Card card) {
        if (!successorsById.containsKey(card.id())) {
            return List.of();
        }
        return claimants(card).stream()
                .filter(other -> !supersedes(card, other))
                .toList();
    }

    /** Returns the entries that claim to replace this one while it claims to replace them. */
    public List<Card> rivals(Card card) {
        if (!successorsById.containsKey(card.id())) {
            return List.of();
        }
        return claimants(card).stream().filter(other -> supersedes(card, other)).toList();
    }

    public boolean isDisputed(Card card) {
        return card.conflicted()
                || (status(card) == Status.ACTIVE && !rivals(card).isEmpty());
    }

    /** Returns what has become of an active entry's files, for each that has moved, changed or gone. */
    public List<Drift> drifts(Card card) {
        if (staleness == null || !isAboutThisCode(card) || status(card) != Status.ACTIVE) {
            return List.of();
        }
        List<Drift> drifts = new ArrayList<>();
        for (int i = 0; i < card.files().size(); i++) {
            Optional<Drift> drift = staleness.of(card.files().get(i), card.seen(i));
            if (drift.isPresent()) {
                drifts.add(drift.get());
            }
        }
        return drifts;
    }

    public List<Drift> staleFiles(Card card) {
        List<Drift> stale = new ArrayList<>();
        for (Drift drift : drifts(card)) {
            if (drift.isStale()) {
                stale.add(drift);
            }
        }
        return stale;
    }

    /** Returns an entry's files under the names that they have today. A bare path is taken as it is. */
    public List<String> filesOf(Card card) {
        if (staleness == null || card.seen().isEmpty() || !isAboutThisCode(card)) {
            return card.files();
        }
        List<String> files = new ArrayList<>();
        for (int i = 0; i < card.files().size(); i++) {
            files.add(staleness.follow(card.files().get(i), card.seen(i)));
        }
        return files;
    }

    public Pointer pointer(Card card) {
        List<String> remarks = new ArrayList<>();
        if (card.scope() != Scope.PROJECT) {
            remarks.add(card.scope().word());
        }
        Status status = status(card);
        if (status != Status.ACTIVE) {
            remarks.add(status.word());
        }
        if (card.credential()) {
            remarks.add("credential");
        }
        List<Drift> stale = staleFiles(card);
        if (!stale.isEmpty()) {
            remarks.add("stale: " + stale.get(0).brief()
                    + (stale.size() > 1 ? ", and " + (stale.size() - 1) + " more" : ""));
        }
        if (isDisputed(card)) {
            remarks.add("disputed");
        }
        return new Pointer(card.id(), card.whole(), card.headline(), card.tags(), remarks);
    }

    /** Tells whether one entry replaces another, directly or through others. */
    boolean supersedes(Card newer, Card older) {
        Set<String> visited = new HashSet<>();
        Deque<Card> next = new ArrayDeque<>(claimants(older));
        while (!next.isEmpty() && visited.size() < LONGEST_CYCLE) {
            Card card = next.remove();
            if (card.id().equals(newer.id())) {
                return true;
            }
            if (visited.add(card.id())) {
                next.addAll(claimants(card));
            }
        }
        return false;
    }

    List<Card> withContentHash(int hash) {
        List<Card> found = new ArrayList<>();
        for (int i = 0; i < contentHashes.length; i++) {
            if (contentHashes[i] == hash) {
                found.add(cards.get(i));
            }
        }
        return found;
    }

    List<Card> withId(String id) {
        return cards.stream().filter(card -> card.id().equals(id)).toList();
    }

    boolean isMadeOf(List<Contents> contents) {
        return sources.equals(contents);
    }

    private List<Card> claimants(Card card) {
        return successorsById.getOrDefault(card.id(), List.of()).stream()
                .filter(other -> other.scope() == card.scope())
                .toList();
    }

    /** A global entry's files are another project's, and a session's are only those that it touched. */
    private static boolean isAboutThisCode(Card card) {
        return !card.files().isEmpty() && card.scope() != Scope.GLOBAL && card.kind() != Kind.SESSION;
    }
}
