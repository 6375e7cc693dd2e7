package dev.repomem.upkeep;

import dev.repomem.anchor.Drift;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Settlement;
import dev.repomem.memory.Uses;
import dev.repomem.memory.Version;
import dev.repomem.secrets.VersionMasks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Store;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the entries that are in doubt, gone, or in the way. */
final class Repairs {
    private static final int DRIFTS_TOLD = 3;
    private static final int SIDE_SHOWN = 300;
    private static final int PROPOSAL_SHOWN = 2_000;

    /** Of two that say the same, the later in this order is kept. */
    private static final Comparator<Card> BY_WORTH = Comparator.comparing(Card::guards)
            .thenComparing(Card::pinned)
            .thenComparing(Card::severity)
            .thenComparingLong(Card::created)
            .thenComparing(Card::path);

    private final Agenda agenda;
    private final Library library;
    private final Memory memory;
    private final Set<Card> repeats = new HashSet<>();

    Repairs(Agenda agenda) {
        this.agenda = agenda;
        this.library = agenda.library;
        this.memory = agenda.memory;
    }

    void disputed() throws IOException {
        for (Store store : memory.stores()) {
            for (Card card : agenda.open(
                    one -> one.conflicted() && one.scope() == store.layout().scope())) {
                store.read(card).filter(file -> file.theirs().isPresent()).ifPresent(file -> conflict(card, file));
            }
        }
        Set<Card> told = new HashSet<>();
        List<Card> newestFirst = new ArrayList<>(agenda.open(library::isDisputed));
        Collections.reverse(newestFirst);
        for (Card newest : newestFirst) {
            Optional<Card> rival =
                    library.rivals(newest).stream().filter(agenda::isOpen).findFirst();
            if (rival.isPresent() && !told.contains(newest)) {
                cycle(rival.get(), newest);
                tell(newest, told);
            }
        }
    }

    void vanished() {
        try {
            for (Version version : new Chronicle(memory).vanished()) {
                EntryChange gone = version.change();
                List<String> remarks = gone.scope() == Scope.PROJECT
                        ? List.of()
                        : List.of(gone.scope().word());
                agenda.add(
                        Concern.VANISHED,
                        List.of(new Pointer(gone.id(), false, gone.headline(), List.of(), remarks)),
                        gone.version(),
                        "No branch holds it any longer, and nobody deleted it.",
                        "",
                        new Agenda.Advice(
                                "Bring it back",
                                new Remedy.Restore(gone.id()),
                                "To be rid of it, restore it and delete it."));
            }
        } catch (IOException e) {
            agenda.notice(
                    "Vanished entries were not looked for: " + Failure.of(e).problem());
        }
    }

    void proposed() throws IOException {
        for (Card card : agenda.open(one -> one.status() == Status.PROPOSED)) {
            boolean moves = card.scope() == Scope.LOCAL;
            Map<String, Object> fields = new LinkedHashMap<>(moves ? Map.of("scope", Scope.PROJECT.word()) : Map.of());
            fields.put("status", Status.ACTIVE.word());
            agenda.read(card)
                    .ifPresent(entry -> agenda.add(
                            Concern.PROPOSED,
                            List.of(card),
                            "Nobody has accepted it yet." + (moves ? " Accepting it shares it with the team." : ""),
                            OneLine.of(
                                    entry.content()
                                            + labelled(" Why: ", entry.why())
                                            + labelled(" Apply: ", entry.apply()),
                                    PROPOSAL_SHOWN),
                            new Agenda.Advice(
                                    "Accept it, if the user agrees",
                                    new Remedy.Update(agenda.reference(card), fields),
                                    "To reject it, delete it.")));
        }
    }

    void stale() {
        for (Card card : agenda.open(one -> !library.staleFiles(one).isEmpty())) {
            List<Drift> drifts = library.staleFiles(card);
            String reason =
                    drifts.stream().limit(DRIFTS_TOLD).map(Drift::describe).collect(Collectors.joining("; "))
                            + (drifts.size() > DRIFTS_TOLD ? "; and " + (drifts.size() - DRIFTS_TOLD) + " more." : ".");
            agenda.add(
                    Concern.STALE,
                    List.of(card),
                    reason,
                    "",
                    new Agenda.Advice(
                            "Confirm it, if it still holds",
                            agenda.update(card, "confirm", true),
                            "If not, give the right content in the same call, or archive it."));
        }
    }

    void duplicates() throws IOException {
        for (Store store : memory.stores()) {
            List<Card> cards = library.cards().stream()
                    .filter(card -> card.scope() == store.layout().scope() && !library.isDisputed(card))
                    .toList();
            for (NearDuplicates.Pair<Card> pair : NearDuplicates.among(cards, library, store)) {
                List<Card> both =
                        Stream.of(pair.earlier(), pair.later()).sorted(BY_WORTH).toList();
                if (repeats.add(both.get(0))) {
                    agenda.add(
                            Concern.DUPLICATE,
                            both,
                            "They share " + pair.percent() + "% of their words.",
                            "",
                            archiving(
                                    "Archive the first",
                                    both.get(0),
                                    "Before that, move into the second what only the first says."));
                }
            }
        }
    }

    /** A project's lessons are counted together, and the global ones apart, since they serve other projects too. */
    void surplus() {
        int limit = memory.settings().upkeep().activeLessons();
        Uses uses = memory.uses();
        for (boolean global : List.of(false, true)) {
            Predicate<Card> counts = card ->
                    card.kind() == Kind.LESSON && (card.scope() == Scope.GLOBAL) == global && agenda.isActive(card);
            List<Card> active = library.cards().stream().filter(counts).toList();
            long staying =
                    active.stream().filter(card -> !repeats.contains(card)).count();
            String reason = active.size() + (global ? " global" : "") + " lessons are active, over the limit of "
                    + limit + ", and this is among the oldest and least used.";
            agenda.open(counts).stream()
                    .filter(card -> !card.pinned() && !card.guards() && card.severity() != Severity.CRITICAL)
                    .sorted(Comparator.comparingLong(uses::recency))
                    .limit(Math.max(0, staying - limit))
                    .forEach(card -> agenda.add(
                            Concern.SURPLUS,
                            List.of(card),
                            reason,
                            "",
                            archiving("Archive it", card, "To keep it, pin it.")));
        }
    }

    private void conflict(Card card, EntryFile file) {
        Map<String, Object> ours = Settlement.forOurSide(file);
        Map<String, Object> theirs = EntryFields.of(
                new VersionMasks(List.of(file.entry(), file.theirs().orElseThrow()))
                        .hide(file.theirs().orElseThrow()));
        String other = ours.keySet().stream()
                .map(field ->
                        field + ": " + OneLine.of(String.valueOf(theirs.getOrDefault(field, "(default)")), SIDE_SHOWN))
                .collect(Collectors.joining("; "));
        agenda.add(
                Concern.DISPUTED,
                List.of(card),
                "A merge left two versions. Theirs has " + other,
                "",
                new Agenda.Advice(
                        "Keep our side",
                        new Remedy.Update(agenda.reference(card), ours),
                        "To keep theirs, or some of each, give other values for the same fields."));
    }

    private void cycle(Card rival, Card newest) {
        List<String> rest = rival.supersedes().stream()
                .filter(id -> !id.equals(newest.id()))
                .toList();
        agenda.add(
                Concern.DISPUTED,
                Stream.of(rival, newest).distinct().toList(),
                rival.equals(newest) ? "It supersedes itself." : "They supersede each other.",
                "",
                new Agenda.Advice(
                        "Let the newest stand",
                        agenda.update(rival, "supersedes", rest),
                        "If that one is wrong, clear its 'supersedes' instead."));
    }

    /** Marks a whole cycle, which one update breaks. */
    private void tell(Card card, Set<Card> told) {
        if (told.add(card)) {
            library.rivals(card).forEach(rival -> tell(rival, told));
        }
    }

    private Agenda.Advice archiving(String proposal, Card card, String otherwise) {
        return new Agenda.Advice(proposal, agenda.update(card, "status", Status.ARCHIVED.word()), otherwise);
    }

    private static String labelled(String label, String text) {
        return text.isBlank() ? "" : label + text;
    }
}
