package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import dev.repomem.git.Git;
import dev.repomem.git.History;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Layout;
import dev.repomem.store.Past;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import dev.repomem.store.Transaction;
import dev.repomem.store.Trash;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Chooses the version that a restore asks for, and writes it as any other change is written. */
final class Restoration {
    private final Stores stores;
    private final Instant now;

    private record Choice(StoreHistory history, Event event) {}

    Restoration(Stores stores, Instant now) {
        this.stores = stores;
        this.now = now;
    }

    /** Brings back an entry that has vanished, or else from the scope that it was last deleted in. */
    Change ofLast(List<Timeline> lines) throws IOException {
        String id = lines.get(0).id();
        Library library = stores.library();
        if (!library.withId(id).isEmpty()) {
            throw notGone(id);
        }
        List<Choice> choices = new ArrayList<>();
        for (Timeline line : lines) {
            for (Event event : Vanished.in(line.history(), library)) {
                if (event.files().id().equals(id)) {
                    return write(line.history(), event.file(), Optional.empty());
                }
            }
            line.lastHeld().ifPresent(event -> choices.add(new Choice(line.history(), event)));
        }
        // A move deletes too, perhaps in the same second. Then the entry must not come back to more readers.
        Optional<Choice> last = choices.stream()
                .max(Comparator.comparing(
                                (Choice choice) -> choice.event().origin().order())
                        .thenComparing(choice -> choice.history().layout().scope() != Scope.PROJECT));
        if (last.isEmpty()) {
            throw new UserError("This branch has had no readable version of '" + shown(id) + "'")
                    .withHint(chooseHint(id));
        }
        return write(last.get().history(), last.get().event().file(), Optional.empty());
    }

    Change ofVersion(List<Timeline> lines, List<StoreHistory> histories, String given, String from) throws IOException {
        for (Timeline line : lines) {
            Optional<Event> event = line.named(from);
            if (event.isPresent()) {
                return write(line.history(), event.get().file(), Optional.of(from));
            }
        }
        String id = lines.isEmpty() ? given : lines.get(0).id();
        for (StoreHistory history : histories) {
            Optional<String> commit = history.commit(from);
            List<EntryFile> files = commit.isEmpty() ? List.of() : history.filesAt(commit.get(), id);
            List<EntryFile> exact = files.stream()
                    .filter(file -> FilePair.idOf(file).equals(id))
                    .toList();
            if (!exact.isEmpty() || (lines.isEmpty() && !files.isEmpty())) {
                List<EntryFile> found = exact.isEmpty() ? files : exact;
                Chronicle.requireOne(
                        id, found.stream().map(FilePair::idOf).distinct().toList());
                return write(history, found.get(0), Optional.of(from));
            }
        }
        throw new UserError("'" + shown(from) + "' names no version of '" + shown(id) + "'").withHint(chooseHint(id));
    }

    private Change write(StoreHistory history, EntryFile old, Optional<String> from) throws IOException {
        if (!old.isReadable() || old.theirs().isPresent()) {
            throw new UserError("That version cannot be read, or holds conflict markers").withHint("Choose another.");
        }
        Store store = history.past().store();
        Scope scope = store.layout().scope();
        String id = old.entry().id();
        try (Transaction transaction = store.begin()) {
            Library library = stores.library();
            List<Card> cards = library.withId(id);
            if (cards.isEmpty()) {
                return putBack(transaction, history.past(), old, library);
            }
            if (from.isEmpty()) {
                throw notGone(id);
            }
            Card card = References.find(library, id);
            if (card.scope() != scope) {
                throw new UserError("That version is from the " + scope.word() + " scope, and the entry is in the "
                                + card.scope().word() + " scope now")
                        .withHint("Move it back first: repomem update " + shown(id) + " --scope " + scope.word());
            }
            return replace(transaction, card, old.entry());
        }
    }

    private Change putBack(Transaction transaction, Past past, EntryFile old, Library library) throws IOException {
        Layout layout = past.store().layout();
        for (Problem problem : library.problems()) {
            if (problem.scope() == layout.scope() && problem.path().equals(old.path())) {
                throw new UserError("The entry's file is there, but cannot be read: " + problem.describe())
                        .withHint("Mend it by hand, or move it away and restore again. repomem leaves it as it is.");
            }
        }
        boolean free = !Files.exists(layout.root().resolve(old.path()), LinkOption.NOFOLLOW_LINKS)
                || past.waiting().contains(old.path());
        free &= library.cards().stream()
                .noneMatch(card -> card.scope() == layout.scope() && card.path().equals(old.path()));
        // Only what HEAD still has is no news to the remotes. A value from anywhere else is judged as new.
        Optional<Git> git = past.store().git();
        boolean committed = free
                && git.isPresent()
                && new History(git.get()).committed(old.path()).isPresent();
        Entry entry = old.entry();
        Cleared cleared = transaction.clear(
                new Gate.Draft(entry, entry.tags(), Optional.of(entry)),
                committed ? Optional.of(old) : Optional.empty());
        Card card = free
                ? transaction.replace(past.card(old, now), old.removed(), cleared)
                : transaction.adopt(old, cleared, Objects.requireNonNullElse(entry.created(), now));
        return finish(transaction, Change.Action.ADDED, card, cleared);
    }

    private Change replace(Transaction transaction, Card card, Entry old) throws IOException {
        EntryFile file = stores.read(card);
        Cleared cleared =
                transaction.clear(new Gate.Draft(old, old.tags(), Optional.of(file.entry())), Optional.of(file));
        if (cleared.entry().equals(file.entry()) && file.theirs().isEmpty()) {
            return finish(transaction, Change.Action.UNCHANGED, card, cleared);
        }
        Card changed = transaction.replace(card, file, cleared);
        new Trash(stores.of(card.scope()).layout()).keepReplaced(file, now);
        return finish(transaction, Change.Action.UPDATED, changed, cleared);
    }

    private Change finish(Transaction transaction, Change.Action action, Card card, Cleared cleared)
            throws IOException {
        Change.Step step =
                new Change.Step(action, stores.shownPath(card), transaction.finish("restore " + card.headline()));
        return new Change(
                stores.library().pointer(card),
                List.of(step),
                CredentialNotes.of(cleared.ruling(), card.scope(), stores.audience()));
    }

    private static UserError notGone(String id) {
        return new UserError("The entry '" + shown(id) + "' is there, so nothing was restored")
                .withHint(chooseHint(id));
    }

    private static String chooseHint(String id) {
        return "Choose a version from `repomem log " + shown(id) + "`, or a branch, and give it as --from.";
    }

    private static String shown(String word) {
        return OneLine.of(Masks.hide(word), 60);
    }
}
