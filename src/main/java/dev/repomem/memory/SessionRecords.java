package dev.repomem.memory;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Session;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.settings.Settings;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Store;
import dev.repomem.store.Transaction;
import dev.repomem.system.DurableFiles;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The journal's records in the local store. It knows how they are kept, and nothing of what they say. */
public final class SessionRecords {
    private static final int STATEMENTS_TRIED = 10;
    private static final List<String> FIELDS =
            List.of("summary", "outcome", "task", "tags", "files", "errors", "approaches", "next_steps", "confidence");

    private final Memory memory;
    private final Stores stores;
    private final Store store;

    /** Throws a {@link UserError} outside a project. */
    public SessionRecords(Memory memory) {
        this.memory = memory;
        this.stores = memory.reach();
        this.store = stores.of(Scope.LOCAL);
    }

    /** Returns the time, in seconds since 1970, before which records have expired. */
    public static long oldestKept(Settings settings, Instant now) {
        return now.minus(Duration.ofDays(settings.upkeep().journalDays())).getEpochSecond();
    }

    /** Tells whether a card is a record that has outlived {@code journal_days}, and only waits to be deleted. */
    public static boolean isExpired(Card card, long oldestKept) {
        return card.kind() == Kind.SESSION
                && card.scope() == Scope.LOCAL
                && !card.pinned()
                && card.created() < oldestKept;
    }

    /** Returns the owner-only folder beside the store, for what is not yet a record. */
    public Path folder() {
        return DurableFiles.folderOf(store.layout().root());
    }

    /**
     * Adds a record from the arguments of {@code memory_store_session}.
     *
     * @param asContent makes the content from the summary
     */
    public Change add(Arguments given, UnaryOperator<String> asContent) throws IOException {
        given.allowOnly(FIELDS);
        Arguments arguments = given.withoutEmpty();
        String summary = arguments.required("summary");
        Instant now = memory.now().truncatedTo(ChronoUnit.MILLIS);
        List<String> tags = arguments.words("tags").orElse(List.of());
        List<String> notes = new ArrayList<>();
        Entry entry = Entry.builder(EntryNames.newId(), asContent.apply(summary))
                .kind(Kind.SESSION)
                .created(now)
                .tags(tags)
                .files(filesIn(arguments, notes))
                .confidence(arguments.number("confidence").orElse(null))
                .session(new Session(
                        "",
                        arguments.word("task").orElse(""),
                        Keyword.parse(Outcome.class, arguments.required("outcome")),
                        arguments.list("errors").orElse(List.of()),
                        arguments.list("approaches").orElse(List.of()),
                        arguments.list("next_steps").orElse(List.of())))
                .build();
        try (Transaction transaction = store.begin()) {
            Cleared cleared = transaction
                    .clear(new Gate.Draft(entry, tags, Optional.empty()), Optional.empty())
                    .withDerivedSummary();
            Card card = transaction.add(cleared, now);
            Change.Step step = new Change.Step(Change.Action.ADDED, stores.shownPath(card), transaction.finish("add"));
            notes.addAll(CredentialNotes.of(cleared.ruling(), Scope.LOCAL, stores.audience()));
            return new Change(new Library(List.of(), null).pointer(card), List.of(step), notes);
        }
    }

    /** Deletes some of the expired records for good, and tells whether there were any. */
    public boolean expire(int most) throws IOException {
        long oldest = oldestKept(memory.settings(), memory.now());
        List<Card> expired = new ArrayList<>();
        for (Card card : store.contents().cards()) {
            if (isExpired(card, oldest) && expired.size() < most) {
                expired.add(card);
            }
        }
        if (expired.isEmpty()) {
            return false;
        }
        try (Transaction transaction = store.begin()) {
            for (Card card : expired) {
                store.read(card)
                        .filter(file -> file.version().equals(card.version()))
                        .ifPresent(transaction::remove);
            }
            transaction.finish("expire");
        }
        return true;
    }

    /** Tells whether there may be any records, without reading them. */
    public boolean exist() {
        return store.layout().root().toFile().exists();
    }

    /** Takes the store's lock until the result is closed. */
    public Writing begin() throws IOException {
        return new Writing(store.begin());
    }

    /** A path that cannot be kept is no reason to lose the account of a session. */
    private List<Anchor> filesIn(Arguments arguments, List<String> notes) {
        Set<Anchor> files = new LinkedHashSet<>();
        for (String path : arguments.list("files").orElse(List.of())) {
            try {
                files.add(new Anchor(stores.code().relative(path), ""));
            } catch (UserError outside) {
                notes.add("Left out of the files: " + OneLine.of(Masks.hide(path), 200) + " is not in the repository.");
            }
        }
        return List.copyOf(files);
    }

    /** One change to the records, decided on the files as they are under the lock. */
    public final class Writing implements Closeable {
        private final Transaction transaction;
        private final Map<String, Held> opened = new HashMap<>();

        private record Held(Card card, EntryFile file) {}

        private Writing(Transaction transaction) {
            this.transaction = transaction;
        }

        /** Returns a record, or nothing if there is none with this id or its file is damaged. */
        public Optional<Entry> open(String id) throws IOException {
            for (Card card : id.isEmpty() ? List.<Card>of() : store.contents().cards()) {
                Optional<EntryFile> file =
                        card.id().equals(id) && card.kind() == Kind.SESSION ? store.read(card) : Optional.empty();
                if (file.isPresent()
                        && file.get().isReadable()
                        && file.get().theirs().isEmpty()) {
                    opened.put(id, new Held(card, file.get()));
                    return Optional.of(file.get().entry());
                }
            }
            return Optional.empty();
        }

        /** Returns the ids of the latest few records that have an outcome and are no older than a time. */
        public List<String> statedSince(Instant time) throws IOException {
            List<Card> stated = new ArrayList<>();
            for (Card card : store.contents().cards()) {
                if (card.outcome() != null && card.created() >= time.getEpochSecond()) {
                    stated.add(card);
                }
            }
            return stated.stream()
                    .sorted(Comparator.comparingLong(Card::created).reversed())
                    .limit(STATEMENTS_TRIED)
                    .map(Card::id)
                    .toList();
        }

        /**
         * Writes a record through the gate, and returns it as written.
         *
         * @param parts the opened records that it is made from. It takes the file of the one with its id, and the
         *     others are removed afterwards
         */
        public Entry save(Entry record, List<Entry> parts) throws IOException {
            Held held = opened.get(record.id());
            Optional<EntryFile> file = Optional.ofNullable(held).map(Held::file);
            Cleared cleared = transaction.clear(new Gate.Draft(record, record.tags(), Optional.empty()), file);
            if (held == null) {
                transaction.add(cleared, Objects.requireNonNull(record.created()));
            } else if (!cleared.entry().equals(held.file().entry())) {
                transaction.replace(held.card(), held.file(), cleared);
            }
            for (Entry part : parts) {
                if (!part.id().equals(record.id())) {
                    transaction.remove(
                            Objects.requireNonNull(opened.get(part.id())).file());
                }
            }
            transaction.finish("record");
            return cleared.entry();
        }

        @Override
        public void close() throws IOException {
            transaction.close();
        }
    }
}
