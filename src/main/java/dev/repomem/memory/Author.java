package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.memory.Change.Action;
import dev.repomem.memory.Change.Step;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Transaction;
import dev.repomem.store.Trash;
import dev.repomem.system.Causes;
import dev.repomem.system.OneLine;
import dev.repomem.system.Task;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes, updates and deletes entries. Each decides under the store's lock, on the files as they are then. */
final class Author {
    private final Stores stores;
    private final Clock clock;

    Author(Stores stores, Clock clock) {
        this.stores = stores;
        this.clock = clock;
    }

    Change write(Arguments given, Finder finder) throws IOException {
        given.allowOnly(Revision.WRITE_FIELDS, privateNoteAdvice());
        Arguments arguments = given.withoutEmpty();
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Entry blank = Entry.builder(
                        EntryNames.newId(), arguments.text("content").orElse(""))
                .created(now)
                .build();
        Scope scope = arguments.keyword("scope", Scope.class).orElse(Scope.PROJECT);
        Revision revision = new Revision(arguments, stores);
        Change change;
        Optional<Task<List<Pointer>>> search = Optional.empty();
        List<Pointer> similar;
        try (Transaction transaction = stores.begin(scope)) {
            Library library = stores.library();
            Entry wanted = revision.applyTo(blank, scope, library);
            Optional<Card> twin = twinOf(wanted, scope, library);
            if (twin.isPresent()) {
                EntryFile file = stores.read(twin.get());
                // The content may differ in the white space around it, which is no reason for a commit.
                Revision rest = isSameText(file.entry().content(), wanted.content())
                        ? new Revision(arguments.without(Set.of("content")), stores)
                        : revision;
                return revise(transaction, twin.get(), file, rest, library);
            }
            Cleared cleared = transaction.clear(
                    revision.draft(arriving(stores.withNamedFiles(wanted, scope), scope), Optional.empty()),
                    Optional.empty());
            if (wanted.summary().isEmpty() && wanted.layer() == Layer.DEEP) {
                cleared = cleared.withDerivedSummary();
            }
            Card card = transaction.add(cleared, now);
            search = Optional.of(finder.similarTo(cleared.entry(), library));
            Step step = finish(transaction, Action.ADDED, card, "add");
            List<String> notes = CredentialNotes.of(cleared.ruling(), scope, stores.audience());
            notes.addAll(supersededNotes(card, List.of()));
            notes.addAll(PatternNotes.of(cleared.entry()));
            notes.addAll(revision.missingFileNotes(cleared.entry()));
            change = new Change(library.pointer(card), List.of(step), notes);
        } finally {
            // The lock is free by now, so other writers do not wait for the model.
            similar = search.flatMap(Task::await).orElse(List.of());
        }
        return new Change(change.pointer(), change.steps(), change.notes(), similar);
    }

    Change update(Arguments arguments) throws IOException {
        arguments.allowOnly(
                Stream.concat(Stream.of("id", "if_version"), Revision.UPDATE_FIELDS.stream())
                        .toList(),
                privateNoteAdvice());
        String id = arguments.required("id");
        if (Revision.UPDATE_FIELDS.stream().noneMatch(arguments::has)) {
            throw new UserError("The update names no field to change")
                    .withHint("Give one or more of: " + String.join(", ", Revision.UPDATE_FIELDS) + ".");
        }
        Scope from = References.find(stores.library(), id).scope();
        Scope to = arguments.keyword("scope", Scope.class).orElse(from);
        if (to != from) {
            return move(arguments, from, to);
        }
        try (Transaction transaction = stores.begin(from)) {
            Library library = stores.library();
            Card card = findIn(from, id, library);
            return revise(transaction, card, read(card, arguments), new Revision(arguments, stores), library);
        }
    }

    Change delete(Arguments arguments) throws IOException {
        arguments.allowOnly(List.of("id"));
        String id = arguments.required("id");
        Scope scope = References.find(stores.library(), id).scope();
        try (Transaction transaction = stores.begin(scope)) {
            Library library = stores.library();
            Card card = findIn(scope, id, library);
            EntryFile file = read(card, arguments);
            List<String> notes = remove(transaction, card, file, library);
            new Trash(stores.of(scope).layout()).keepDeleted(file, clock.instant());
            return new Change(
                    library.pointer(card), List.of(finish(transaction, Action.DELETED, card, "delete")), notes);
        }
    }

    private Change revise(Transaction transaction, Card card, EntryFile file, Revision revision, Library library)
            throws IOException {
        Cleared cleared = revised(transaction, card, file, revision, card.scope(), library);
        List<String> notes = CredentialNotes.of(cleared.ruling(), card.scope(), stores.audience());
        if (cleared.entry().equals(file.entry()) && file.theirs().isEmpty()) {
            Step step = finish(transaction, Action.UNCHANGED, card, "keep");
            notes.addAll(stillSupersededNotes(card, library));
            return new Change(library.pointer(card), List.of(step), notes);
        }
        notes.addAll(keepIfValueIsLost(card, file, cleared));
        Card changed = transaction.replace(card, file, cleared);
        boolean archives = changed.status() == Status.ARCHIVED && card.status() != Status.ARCHIVED;
        Step step = finish(transaction, Action.UPDATED, changed, archives ? "archive" : "update");
        Library after = stores.library();
        notes.addAll(supersededNotes(changed, card.supersedes()));
        notes.addAll(PatternNotes.of(cleared.entry()));
        notes.addAll(revision.missingFileNotes(cleared.entry()));
        notes.addAll(stillSupersededNotes(changed, after));
        return new Change(after.pointer(changed), List.of(step), notes);
    }

    /** The new file is safe before the old one goes, so a crash leaves two copies and never none. */
    private Change move(Arguments arguments, Scope from, Scope to) throws IOException {
        // Two moves in opposite directions must take the locks in the same order.
        boolean forward = from.compareTo(to) < 0;
        try (Transaction first = stores.begin(forward ? from : to);
                Transaction second = stores.begin(forward ? to : from)) {
            Transaction source = forward ? first : second;
            Transaction target = forward ? second : first;
            Library library = stores.library();
            Card card = findIn(from, arguments.required("id"), library);
            if (library.withId(card.id()).stream().anyMatch(other -> other.scope() == to)) {
                throw new UserError("The " + to.word() + " scope already has an entry with this id")
                        .withHint("Delete one of the two.");
            }
            EntryFile file = read(card, arguments);
            Cleared cleared = revised(target, card, file, new Revision(arguments, stores), to, library);
            Card moved = target.adopt(file, cleared, Instant.ofEpochSecond(card.created()));
            List<String> notes = CredentialNotes.of(cleared.ruling(), to, stores.audience());
            notes.addAll(keepIfValueIsLost(card, file, cleared));
            notes.addAll(remove(source, card, file, library));
            if (from != Scope.LOCAL && !card.credential()) {
                notes.add("Any earlier commit of the " + from.word() + " scope still holds the entry.");
            }
            Step added = finish(target, Action.ADDED, moved, "add");
            try {
                Step deleted = finish(source, Action.DELETED, card, "delete");
                return new Change(library.pointer(moved), List.of(added, deleted), notes);
            } catch (IOException e) {
                throw new UserError("The entry is in the " + to.word() + " scope now, but its old file is still there: "
                                + Causes.of(e))
                        .withHint("Mend that, then delete the old one, giving as its id: " + References.placeOf(card));
            }
        }
    }

    /** The file may be the only copy of a value that the gate redacts, and its caller may never have seen that. */
    private List<String> keepIfValueIsLost(Card card, EntryFile file, Cleared cleared) throws IOException {
        if (!cleared.redactsValueOf(file.entry())) {
            return List.of();
        }
        new Trash(stores.of(card.scope()).layout()).keepReplaced(file, clock.instant());
        return List.of("The file as it was, with the value, stays in repomem's trash for 30 days, outside git.");
    }

    /** In another scope the entry has no file yet, so all its values are new there, and nothing supersedes it. */
    private Cleared revised(Transaction target, Card card, EntryFile file, Revision revision, Scope to, Library library)
            throws IOException {
        Scope from = card.scope();
        Entry before = file.entry();
        file.theirs().ifPresent(theirs -> revision.requireSettles(before, theirs));
        Entry start = from == to
                ? before
                : arriving(
                        before.toBuilder()
                                .supersedes(List.of())
                                .status(library.status(card))
                                .build(),
                        to);
        Entry after = revision.applyTo(start, to, library);
        boolean derive = revision.needsSummary(before, after);
        Cleared cleared = target.clear(
                revision.draft(derive ? after.toBuilder().summary("").build() : after, Optional.of(before)),
                from == to ? Optional.of(file) : Optional.empty());
        return derive ? cleared.withDerivedSummary() : cleared;
    }

    /** Removes an entry, and archives those that it superseded, which would else be active again. */
    private List<String> remove(Transaction transaction, Card card, EntryFile file, Library library)
            throws IOException {
        List<String> notes = new ArrayList<>(card.credential() ? CredentialNotes.ofRemoval(card.scope()) : List.of());
        for (String id : card.supersedes()) {
            for (Card older : library.withId(id)) {
                if (older.status() == Status.ACTIVE
                        && !older.conflicted()
                        && library.successors(older).contains(card)) {
                    EntryFile olderFile = stores.read(older);
                    Entry archived = olderFile.entry().toBuilder()
                            .status(Status.ARCHIVED)
                            .build();
                    Gate.Draft draft = new Gate.Draft(archived, archived.tags(), Optional.of(olderFile.entry()));
                    Cleared cleared = transaction.clear(draft, Optional.of(olderFile));
                    transaction.replace(older, olderFile, cleared);
                    notes.addAll(CredentialNotes.of(cleared.ruling(), older.scope(), stores.audience()));
                    notes.add("Archived " + OneLine.of(id, 60) + ", which it superseded.");
                }
            }
        }
        transaction.remove(file);
        return notes;
    }

    /** Finds the active entry that the same write has made before, with its credentials kept or redacted. */
    private Optional<Card> twinOf(Entry wanted, Scope scope, Library library) throws IOException {
        Entry masked = Masks.hide(wanted);
        for (Card card : library.withContentHash(Card.hashOf(masked.content()))) {
            if (card.scope() == scope
                    && !card.conflicted()
                    && library.status(card) == Status.ACTIVE
                    && !wanted.supersedes().contains(card.id())) {
                EntryFile file = stores.read(card);
                Entry entry = file.entry();
                // Being told "already saved" would confirm a guess at the value.
                if (mayChange(file)
                        && (isSameText(entry.content(), wanted.content())
                                || isSameText(entry.content(), masked.content()))
                        && (masked.summary().isEmpty() || masked.summary().equals(entry.summary()))) {
                    return Optional.of(card);
                }
            }
        }
        return Optional.empty();
    }

    /** A global entry remembers its first project. */
    private Entry arriving(Entry entry, Scope scope) {
        if (scope == Scope.GLOBAL && entry.source().isEmpty() && stores.place() instanceof Place.Project project) {
            return entry.toBuilder()
                    .source(String.valueOf(project.tree().root().getFileName()))
                    .build();
        }
        return entry;
    }

    private EntryFile read(Card card, Arguments arguments) throws IOException {
        EntryFile file = stores.read(card);
        if (!mayChange(file)) {
            throw new UserError("The entry keeps a credential, which this token may not read, so nothing was changed")
                    .withHint(
                            "Write a new entry that supersedes it, or ask somebody whose token may read credentials.");
        }
        if (!arguments.word("if_version").orElse(file.version()).equals(file.version())) {
            throw new UserError("The entry has changed since that version, so nothing was updated")
                    .withHint("Get it again, and repeat the update if it still applies.");
        }
        return file;
    }

    /** What the gate says of an update would tell whether a guessed value is the kept one. */
    private boolean mayChange(EntryFile file) {
        return stores.mayRead(file);
    }

    private String privateNoteAdvice() {
        return stores.audience() == Audience.LOCAL
                ? " For a private note, use scope=\"local\"."
                : " This server keeps no private notes.";
    }

    private Step finish(Transaction transaction, Action action, Card card, String verb) throws IOException {
        return new Step(action, stores.shownPath(card), transaction.finish(verb + " " + card.headline()));
    }

    private static boolean isSameText(String one, String other) {
        return one.strip().equals(other.strip());
    }

    private static Card findIn(Scope locked, String id, Library library) {
        Card card = References.find(library, id);
        if (card.scope() != locked) {
            throw new UserError("The entry moved to the " + card.scope().word() + " scope a moment ago")
                    .withHint("Try again.");
        }
        return card;
    }

    private static List<String> supersededNotes(Card card, List<String> before) {
        List<String> ids =
                card.supersedes().stream().filter(id -> !before.contains(id)).toList();
        return ids.isEmpty()
                ? List.of()
                : List.of("Superseded, and so archived: " + OneLine.of(String.join(", ", ids), 400) + ".");
    }

    private static List<String> stillSupersededNotes(Card card, Library library) {
        return library.successors(card).stream()
                .filter(successor -> card.status() == Status.ACTIVE)
                .map(successor -> "It counts as archived while " + OneLine.of(successor.id(), 60) + " supersedes it.")
                .toList();
    }
}
