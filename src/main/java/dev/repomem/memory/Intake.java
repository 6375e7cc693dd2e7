package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Scope;
import dev.repomem.search.Progress;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Destination;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.secrets.Ruling;
import dev.repomem.secrets.Verdict;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Transaction;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Saves many entries at once: each through the gate, none twice, and with one commit in each scope. */
public final class Intake {
    /** The local scope keeps a credential only for somebody who asked for that scope. */
    private static final Destination UNASKED = new Destination() {
        @Override
        public Verdict verdict() {
            return new Verdict(false, "the local scope was not asked for", List.of());
        }

        @Override
        public List<byte[]> earlierVersions() {
            return List.of();
        }
    };

    private final Stores stores;
    private final Instant now;
    private final Mode mode;
    private final Progress progress;
    private final IdentityHashMap<Arrival, Result> results = new IdentityHashMap<>();
    private final Set<String> added = new HashSet<>();

    /**
     * How to go about it.
     *
     * @param dryRun whether to decide everything and write nothing
     * @param update whether an arrival replaces the text of the entry that it became earlier
     */
    public record Mode(boolean dryRun, boolean update) {}

    public enum Fate {
        ADDED,
        UPDATED,
        /** The memory has it, or an earlier arrival said the same. */
        KNOWN,
        /** It came before, and it or its entry has changed since. The entry is left as it is. */
        DIFFERS,
        REFUSED
    }

    /**
     * What became of one arrival.
     *
     * @param detail the entry's headline, or why it was refused
     * @param ruling what the gate did, if the entry was written
     */
    public record Result(Fate fate, Scope scope, String id, String detail, Optional<Ruling> ruling) {}

    /** The results in the order of the arrivals, and what became of each changed scope in git. */
    public record Report(List<Result> results, Map<Scope, Transaction.Receipt> receipts) {}

    private Intake(Memory memory, Mode mode, Progress progress) {
        this.stores = memory.reach();
        this.now = memory.now().truncatedTo(ChronoUnit.SECONDS);
        this.mode = mode;
        this.progress = progress;
    }

    /** After an exception some of the entries may be saved; the same call again adds the rest. */
    public static Report save(Memory memory, List<Arrival> arrivals, Mode mode, Progress progress) throws IOException {
        Intake intake = new Intake(memory, mode, progress);
        Map<Scope, List<Arrival>> byScope = new EnumMap<>(Scope.class);
        for (Arrival arrival : arrivals) {
            // A scope that cannot be reached from here must stop the call before another one is written.
            Scope scope = intake.stores.of(arrival.scope()).layout().scope();
            byScope.computeIfAbsent(scope, key -> new ArrayList<>()).add(arrival);
        }
        Map<Scope, Transaction.Receipt> receipts = new EnumMap<>(Scope.class);
        for (Map.Entry<Scope, List<Arrival>> group : byScope.entrySet()) {
            intake.saveIn(group.getKey(), group.getValue()).ifPresent(receipt -> receipts.put(group.getKey(), receipt));
        }
        return new Report(arrivals.stream().map(intake.results::get).toList(), receipts);
    }

    private Optional<Transaction.Receipt> saveIn(Scope scope, List<Arrival> arrivals) throws IOException {
        List<Entry> anchored = anchored(arrivals, scope);
        try (Transaction transaction = stores.of(scope).begin()) {
            List<Cleared> cleared = new ArrayList<>();
            List<Twins.Wanted> wanted = new ArrayList<>();
            for (int i = 0; i < arrivals.size(); i++) {
                Cleared one = clear(transaction, arrivals.get(i), anchored.get(i));
                cleared.add(one);
                wanted.add(new Twins.Wanted(
                        arrivals.get(i), one.entry().secrets().isEmpty() ? one.entry() : Masks.hide(one.entry())));
                progress.report("Scanning", i + 1, arrivals.size());
            }
            List<Card> cards = stores.library().cards().stream()
                    .filter(card -> !added.contains(card.scope() + card.path()))
                    .toList();
            Map<Integer, Twins.Twin> twins = Twins.of(wanted, cards, scope, stores);
            Set<String> ids = cards.stream().map(Card::id).collect(Collectors.toCollection(HashSet::new));
            Set<String> texts = new HashSet<>();
            int changes = 0;
            for (int i = 0; i < arrivals.size(); i++) {
                Arrival arrival = arrivals.get(i);
                Twins.Twin twin = twins.get(i);
                boolean repeated = !texts.add(Twins.textOf(wanted.get(i).masked())) && !arrival.exported();
                Result result;
                try {
                    if (twin != null) {
                        result = meet(transaction, arrival, anchored.get(i), twin);
                    } else if (repeated) {
                        result =
                                new Result(Fate.KNOWN, scope, "", cleared.get(i).headline(), Optional.empty());
                    } else if (ids.add(arrival.entry().id())) {
                        result = add(transaction, cleared.get(i));
                    } else {
                        Entry renamed = anchored.get(i).toBuilder()
                                .id(EntryNames.newId())
                                .build();
                        result = add(transaction, clear(transaction, arrival, renamed));
                    }
                } catch (UserError e) {
                    result = new Result(Fate.REFUSED, scope, "", Failure.of(e).problem(), Optional.empty());
                }
                results.put(arrival, result);
                changes += result.ruling().isPresent() ? 1 : 0;
                progress.report("Comparing", i + 1, arrivals.size());
            }
            int total = changes;
            return total == 0 || mode.dryRun()
                    ? Optional.empty()
                    : Optional.of(transaction.finish(
                            "import " + Plural.of(total, "entry"), done -> progress.report("Saving", done, total)));
        }
    }

    private List<Entry> anchored(List<Arrival> arrivals, Scope scope) {
        List<Entry> fresh = arrivals.stream()
                .filter(arrival -> !arrival.exported())
                .map(arrival -> dated(arrival.entry()))
                .toList();
        Iterator<Entry> anchored = (scope == Scope.GLOBAL || fresh.isEmpty()
                        ? fresh
                        : stores.anchors().withNamedFiles(fresh))
                .iterator();
        List<Entry> entries = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            entries.add(arrival.exported() ? arrival.entry() : anchored.next());
        }
        return entries;
    }

    private Entry dated(Entry entry) {
        return entry.created() == null || entry.created().isAfter(now)
                ? entry.toBuilder().created(now).build()
                : entry;
    }

    private Cleared clear(Transaction transaction, Arrival arrival, Entry entry) throws IOException {
        Gate.Draft draft = new Gate.Draft(entry, arrival.tags(), Optional.empty());
        Cleared cleared = isUnasked(arrival) ? Gate.clear(draft, UNASKED) : transaction.clear(draft, Optional.empty());
        return summarised(cleared, arrival);
    }

    private Result add(Transaction transaction, Cleared cleared) {
        Card card = transaction.add(
                cleared, Objects.requireNonNullElse(cleared.entry().created(), now));
        added.add(card.scope() + card.path());
        return new Result(Fate.ADDED, card.scope(), card.id(), card.headline(), Optional.of(cleared.ruling()));
    }

    private Result meet(Transaction transaction, Arrival arrival, Entry entry, Twins.Twin twin) throws IOException {
        Card card = twin.card();
        if (twin.same() || !mode.update() || card.scope() != arrival.scope() || card.conflicted()) {
            Fate fate = twin.same() ? Fate.KNOWN : Fate.DIFFERS;
            return new Result(fate, card.scope(), card.id(), card.headline(), Optional.empty());
        }
        EntryFile file = stores.read(card);
        Entry before = file.entry();
        Entry after = arrival.exported()
                ? entry.toBuilder().secrets(before.secrets()).build()
                : before.toBuilder()
                        .summary(entry.summary())
                        .content(entry.content())
                        .why(entry.why())
                        .apply(entry.apply())
                        .files(entry.files().isEmpty() ? before.files() : entry.files())
                        .build();
        Gate.Draft draft =
                new Gate.Draft(after, arrival.exported() ? arrival.tags() : after.tags(), Optional.of(before));
        Cleared cleared = summarised(
                isUnasked(arrival) && !card.credential()
                        ? Gate.clear(draft, UNASKED)
                        : transaction.clear(draft, Optional.of(file)),
                arrival);
        if (cleared.entry().equals(before)) {
            return new Result(Fate.KNOWN, card.scope(), card.id(), card.headline(), Optional.empty());
        }
        Card changed = transaction.replace(card, file, cleared);
        return new Result(Fate.UPDATED, card.scope(), card.id(), changed.headline(), Optional.of(cleared.ruling()));
    }

    private static boolean isUnasked(Arrival arrival) {
        return arrival.scope() == Scope.LOCAL && !arrival.chosen();
    }

    private static Cleared summarised(Cleared cleared, Arrival arrival) {
        Entry entry = cleared.entry();
        return entry.summary().isEmpty() && entry.layer() == Layer.DEEP && !arrival.exported()
                ? cleared.withDerivedSummary()
                : cleared;
    }
}
