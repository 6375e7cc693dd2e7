package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.store.Card;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A document in the archive, which can go back to its path. That path may have arrived by a pull, so it is not trusted. */
public final class ArchivedDocument {
    private final Stores stores;
    private final Card card;
    private final Entry entry;

    /** Whether the file was written, or was there with the same text. */
    public enum Outcome {
        WRITTEN,
        ALREADY_THERE
    }

    private ArchivedDocument(Stores stores, Card card, Entry entry) {
        this.stores = stores;
        this.card = card;
        this.entry = entry;
    }

    /**
     * Finds the document with an id; or failing any entry with that id, those from that file or folder, which is looked
     * for from the working directory and then from the root.
     */
    public static List<ArchivedDocument> find(Memory memory, String reference, Path directory) throws IOException {
        Stores stores = memory.reach();
        try {
            return open(stores, References.find(stores.library(), reference)).stream()
                    .toList();
        } catch (UserError noSuchEntry) {
            if (reference.isBlank()) {
                return List.of();
            }
            List<ArchivedDocument> nearby = from(stores, directory + "/" + reference);
            return nearby.isEmpty() ? from(stores, reference) : nearby;
        }
    }

    public Card card() {
        return card;
    }

    /** Returns the path that it came from, as one harmless line. */
    public String shownPath() {
        return Archive.shown(entry.source());
    }

    /** Writes the file, uncommitted, and leaves the entry as it is; or throws a {@link UserError} and writes nothing. */
    public Outcome restore() throws IOException {
        if (card.conflicted() || card.credential()) {
            throw refusal(card.conflicted() ? "its entry is disputed" : "its entry holds a credential");
        }
        DocumentFiles files = new DocumentFiles(stores.git());
        String path = entry.source();
        Optional<String> obstacle = files.obstacle(path);
        if (obstacle.isPresent()) {
            throw refusal(obstacle.get());
        }
        // Ignored files include the private settings of agents and editors, and `git status` would not show a new one.
        if (!files.ignored(List.of(path)).isEmpty()) {
            throw refusal("git ignores that path");
        }
        if (files.exists(path)) {
            if (!holdsTheText(files, path)) {
                throw new UserError("A different file is at " + shownPath() + ", so nothing was restored")
                        .withHint("Move it away and restore again, or read the archived text with `repomem get`.");
            }
            return Outcome.ALREADY_THERE;
        }
        TextForm form = new TextForm(String.valueOf(entry.extras().getOrDefault(Archive.FORM_KEY, "")));
        files.create(path, form.encode(entry.content()));
        return Outcome.WRITTEN;
    }

    private boolean holdsTheText(DocumentFiles files, String path) {
        try {
            return files.read(path).text().equals(entry.content());
        } catch (UserError notText) {
            return false;
        }
    }

    private UserError refusal(String why) {
        return new UserError("The document was not restored to '" + shownPath() + "': " + why)
                .withHint("`repomem get` shows its text.");
    }

    /** Returns the newest document from each path that is the given one or lies below it. */
    private static List<ArchivedDocument> from(Stores stores, String path) throws IOException {
        String wanted;
        try {
            wanted = stores.code().relative(path);
        } catch (UserError outside) {
            return List.of();
        }
        Map<String, ArchivedDocument> newest = new TreeMap<>();
        for (Card card : stores.library().cards().stream()
                .filter(Archive::isDocument)
                .sorted(Comparator.comparingLong(Card::created))
                .toList()) {
            open(stores, card).ifPresent(document -> newest.put(document.entry.source(), document));
        }
        newest.keySet().removeIf(source -> !(source + "/").startsWith(wanted + "/"));
        return List.copyOf(newest.values());
    }

    private static Optional<ArchivedDocument> open(Stores stores, Card card) throws IOException {
        if (!Archive.isDocument(card)) {
            return Optional.empty();
        }
        Entry entry = stores.read(card).entry();
        return entry.source().isEmpty() ? Optional.empty() : Optional.of(new ArchivedDocument(stores, card, entry));
    }
}
