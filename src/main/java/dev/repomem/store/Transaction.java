package dev.repomem.store;

import dev.repomem.entry.EntryNames;
import dev.repomem.entry.EntryWriter;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.git.Person;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Verdict;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one call to one store, made under its lock. Nothing reaches the disk before {@link #finish}, and what
 * the store shows meanwhile no other repomem can change.
 */
public final class Transaction implements Closeable {
    private final Store store;
    private final Optional<Courier> courier;
    private final Optional<Person> author;
    private final StoreLock lock;
    private final List<Edit> edits = new ArrayList<>();
    private @Nullable Verdict verdict;

    /** What became of this call's changes, and of earlier ones on the way. */
    public record Receipt(Delivery delivery, CaughtUp earlier) {}

    Transaction(Store store, Optional<Courier> courier, Optional<Person> author, StoreLock lock) {
        this.store = store;
        this.courier = courier;
        this.author = author;
        this.lock = lock;
    }

    /** Passes a draft through the gate, for a file of this store or, given none, for a new one. */
    public Cleared clear(Gate.Draft draft, Optional<EntryFile> file) throws IOException {
        boolean isRecord =
                draft.entry().kind() == Kind.SESSION && store.layout().scope() == Scope.LOCAL;
        return Gate.clear(
                draft, isRecord ? new JournalDestination() : new StoreDestination(store, courier, file, this::verdict));
    }

    /** Adds a file, in the folder of the month given. */
    public Card add(Cleared cleared, Instant created) {
        EntryFile file = new EntryFile(newPath(cleared, created), EntryWriter.write(cleared.entry()));
        return put(Optional.empty(), file, created.getEpochSecond());
    }

    /** Adds another store's file, with its comments and layout. */
    public Card adopt(EntryFile original, Cleared cleared, Instant created) throws IOException {
        EntryFile file = new EntryFile(newPath(cleared, created), rewritten(original, cleared));
        return put(Optional.empty(), file, created.getEpochSecond());
    }

    /** Rewrites the file of a card, changing only the lines that it must. */
    public Card replace(Card card, EntryFile before, Cleared cleared) throws IOException {
        return put(Optional.of(before), new EntryFile(before.path(), rewritten(before, cleared)), card.created());
    }

    public void remove(EntryFile file) {
        edits.add(new Edit(file.path(), Optional.of(file), Optional.empty()));
    }

    /**
     * Makes the changes durable, in the order given, and commits them if it may. After an exception the files not yet
     * reached are as they were.
     *
     * @param subject the commit's subject without its prefix, as one line
     */
    public Receipt finish(String subject) throws IOException {
        return finish(subject, placed -> {});
    }

    /** As {@link #finish(String)}, and tells from time to time how many files are written. */
    public Receipt finish(String subject, IntConsumer placed) throws IOException {
        if (verdict != null && verdict.isPrivate() && store.git().isPresent()) {
            new KeptRemotes(store.git().get()).record(verdict.urls());
        }
        if (courier.isPresent()) {
            return courier.get().deliver(edits, subject, author, store.settings(), placed);
        }
        int done = 0;
        for (List<Edit> batch : Batches.of(edits)) {
            if (batch.size() == 1) {
                store.layout().place(batch.get(0).path(), batch.get(0).content());
            } else {
                store.layout().placeAll(batch);
            }
            done += batch.size();
            placed.accept(done);
        }
        return new Receipt(new Delivery.OutsideGit(), CaughtUp.NOTHING);
    }

    CaughtUp commitBacklog() throws IOException {
        return courier.orElseThrow().commitBacklog(store.settings());
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** The forge is asked once, however many entries hold a credential. */
    private Verdict verdict() {
        if (verdict == null) {
            verdict = store.verdict();
        }
        return verdict;
    }

    private String newPath(Cleared cleared, Instant created) {
        return store.layout().entries() + "/"
                + EntryNames.pathOf(cleared.entry().id(), cleared.headline(), created);
    }

    private static byte[] rewritten(EntryFile before, Cleared cleared) throws IOException {
        byte[] bytes = EntryWriter.rewrite(before.bytes(), before.name(), cleared.entry());
        cleared.checkRestOf(bytes, before.path());
        return bytes;
    }

    private Card put(Optional<EntryFile> before, EntryFile after, long created) {
        if (!(after.filed(store.layout().scope(), created) instanceof Card card)) {
            throw new IllegalStateException("The file written for " + after.path() + " does not read back");
        }
        edits.add(new Edit(after.path(), before, Optional.of(after)));
        return card;
    }
}
