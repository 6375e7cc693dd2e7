package dev.repomem.store;

import dev.repomem.git.Git;
import dev.repomem.git.Person;
import dev.repomem.secrets.FileScan;
import dev.repomem.secrets.Verdict;
import dev.repomem.secrets.Visibility;
import dev.repomem.settings.Settings;
import dev.repomem.settings.SettingsFiles;
import dev.repomem.system.Environment;
import dev.repomem.system.FileStamp;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The entries of one scope. Opening and reading it create nothing in the work tree. Thread-safe. */
public final class Store implements AutoCloseable {
    private final Layout layout;
    private final Catalog catalog;
    private final SettingsFiles settings;
    private final Runnable beforeWrite;
    private final @Nullable Courier courier;

    private long waitingStamp;
    private List<Write> waiting = List.of();
    private volatile Map<String, EntryFile> waitingFiles = Map.of();
    private @Nullable Contents onDisk;
    private Contents contents = Contents.EMPTY;

    public Store(Layout layout, Environment environment, Clock clock) {
        this(layout, environment, clock, () -> {});
    }

    /** Opens a store that calls {@code beforeWrite} as each transaction begins. */
    public Store(Layout layout, Environment environment, Clock clock, Runnable beforeWrite) {
        this.beforeWrite = beforeWrite;
        this.layout = layout;
        this.catalog = new Catalog(layout);
        this.settings = new SettingsFiles(environment, layout.root().resolve(Layout.MEMORY_FOLDER));
        this.courier = layout.tree().isEmpty()
                ? null
                : new Courier(layout, new Git(layout.tree().get(), environment), clock);
    }

    public Layout layout() {
        return layout;
    }

    /** Returns the repository that this store commits to, if it has one yet. */
    public Optional<Git> git() {
        return courier == null || !courier.hasRepository() ? Optional.empty() : Optional.of(courier.git());
    }

    public synchronized Settings settings() {
        return settings.current();
    }

    /** Asks whether all remotes of this store's repository are private. This can take seconds. */
    public Verdict verdict() {
        return git().map(git -> new Visibility(git, settings().trustedRemotes()).ofRemotes())
                .orElse(new Verdict(false, "the repository has no remote", List.of()));
    }

    /** Returns the entries as they are now, with the writes that wait in the ledger. */
    public synchronized Contents contents() throws IOException {
        requireKnownFormat();
        // The ledger is read first, so that a write that moves into the work tree meanwhile is seen in one of them.
        boolean waitingChanged = refreshWaiting();
        Contents files = catalog.refresh();
        if (waitingChanged || files != onDisk) {
            onDisk = files;
            if (waiting.isEmpty()) {
                waitingFiles = Map.of();
            }
            contents = waiting.isEmpty() ? files : withWaiting(files);
        }
        return contents;
    }

    /**
     * Returns stamps by which another process can tell that the last {@link #contents} still hold, but for an edit in
     * place to a card that was not chosen.
     */
    public synchronized Map<Path, Long> stamps(Predicate<Card> chosen) {
        Map<Path, Long> stamps = catalog.stamps(chosen);
        if (courier != null) {
            stamps.put(courier.ledger().folder(Ledger.Stage.WAITING), waitingStamp);
        }
        return stamps;
    }

    /** Lets the first {@link #contents} of a large store miss edits in place, and tells whether it will. */
    public synchronized boolean skipFirstSweep() {
        return catalog.skipFirstSweep();
    }

    /** Tells whether these entry files are as the last {@link #contents} had them. */
    public synchronized boolean areAsListed(List<String> paths) {
        return catalog.areAsListed(paths);
    }

    /** Reads a card's file as it is now, which may be newer than the card. */
    public Optional<EntryFile> read(Card card) throws IOException {
        EntryFile inLedger = waitingFiles.get(card.path());
        if (inLedger != null) {
            return Optional.of(inLedger);
        }
        return EntryFile.bytesOf(layout.root().resolve(card.path())).map(bytes -> new EntryFile(card.path(), bytes));
    }

    /** Scans the file of a card or a problem for credentials, or nothing if it has gone or cannot be opened. */
    public Optional<FileScan> scan(String path) {
        try {
            layout.requireNoLinks(path);
            Path file = layout.root().resolve(path);
            EntryFile inLedger = waitingFiles.get(path);
            Optional<byte[]> bytes = inLedger != null
                    ? Optional.of(inLedger.bytes())
                    : Files.isRegularFile(file) ? EntryFile.bytesOf(file) : Optional.empty();
            return bytes.map(content -> new FileScan(content, path));
        } catch (IOException | UserError e) {
            return Optional.empty();
        }
    }

    /** Takes the store's lock, waiting for another writer if need be. The caller closes the transaction. */
    public Transaction begin() throws IOException {
        return begin(Optional.empty());
    }

    /** As {@link #begin()}, for changes whose commit may have another author than the clone's owner. */
    public Transaction begin(Optional<Person> author) throws IOException {
        requireKnownFormat();
        beforeWrite.run();
        return new Transaction(this, Optional.ofNullable(courier), author, StoreLock.acquire(layout.lock()));
    }

    /** Commits every write that is still to be committed, even where commits are switched off. */
    public CaughtUp commitBacklog() throws IOException {
        if (courier == null || !courier.hasRepository()) {
            return CaughtUp.NOTHING;
        }
        try (Transaction transaction = begin()) {
            return transaction.commitBacklog();
        }
    }

    public Backlog backlog() throws IOException {
        return courier == null ? new Backlog(0, List.of()) : courier.backlog();
    }

    @Override
    public synchronized void close() {
        catalog.close();
        if (courier != null) {
            courier.close();
        }
    }

    private void requireKnownFormat() {
        Optional<String> refusal = settings().refusal();
        if (refusal.isPresent()) {
            throw new UserError(refusal.get()).withHint("Upgrade repomem to use this memory. Nothing was changed.");
        }
    }

    private boolean refreshWaiting() throws IOException {
        if (courier == null) {
            return false;
        }
        long stamp = FileStamp.of(courier.ledger().folder(Ledger.Stage.WAITING));
        if (FileStamp.matches(waitingStamp, stamp)) {
            return false;
        }
        List<Write> before = waiting;
        waiting = courier.ledger().list(Ledger.Stage.WAITING);
        waitingStamp = stamp;
        return !(before.isEmpty() && waiting.isEmpty());
    }

    /** Shows each waiting write that a catch-up would make now: one whose file is still as the write found it. */
    private Contents withWaiting(Contents files) {
        Map<String, Filed> all = new LinkedHashMap<>();
        files.problems().forEach(problem -> all.put(problem.path(), problem));
        files.cards().forEach(card -> all.put(card.path(), card));
        Map<String, EntryFile> shown = new HashMap<>();
        for (Write write : waiting) {
            String version = all.get(write.path()) instanceof Card card ? card.version() : EntryFile.ABSENT;
            if (!version.equals(write.base())) {
                continue;
            }
            if (write.content() == null) {
                all.remove(write.path());
            } else {
                EntryFile file = new EntryFile(write.path(), write.content());
                shown.put(write.path(), file);
                all.put(write.path(), file.filed(layout.scope(), write.time().getEpochSecond()));
            }
        }
        waitingFiles = shown;
        return new Contents(all.values());
    }
}
