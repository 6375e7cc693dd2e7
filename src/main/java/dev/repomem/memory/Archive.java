package dev.repomem.memory;

import dev.repomem.anchor.CommittedCode;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryNames;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Pointer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.entry.Summaries;
import dev.repomem.git.Filters;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Detector;
import dev.repomem.secrets.Finding;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Transaction;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Copies finished documents, whole, into archived project entries. It never changes or removes an original. */
public final class Archive {
    /** The key under which an entry keeps its file's {@link TextForm}. */
    static final String FORM_KEY = "source_format";

    static final Pattern DOCUMENT = Pattern.compile("(?is).*\\.(md|markdown|mdx|txt|text|rst|adoc|asciidoc|org)");
    private static final int LONGEST_TITLE = 100;
    private static final int LONGEST_LABEL = 100;

    private final Stores stores;
    private final Documents files;
    private final Instant now;
    private final Map<String, Refused> refused = new LinkedHashMap<>();

    /** A document that the archive holds now; {@code added} is false if it held this text from this path before. */
    public record Kept(String path, Pointer pointer, boolean added) {}

    /** A file that is not in the archive, and why. Both are harmless lines. */
    public record Refused(String path, String why) {}

    /** What became of each file, and of the entries in git if any changed. */
    public record Report(List<Kept> kept, List<Refused> refused, Optional<Transaction.Receipt> receipt) {}

    private Archive(Memory memory) {
        stores = memory.reach();
        files = stores.code() instanceof CommittedCode committed
                ? new CommittedDocuments(committed)
                : new DocumentFiles(stores.git());
        now = memory.now().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Archives the {@code paths} under the {@code label}, in one commit. A file that is refused stops no other. */
    public static Report add(Memory memory, Arguments arguments) throws IOException {
        arguments.allowOnly(List.of("paths", "label"));
        List<String> paths = arguments.list("paths").orElse(List.of());
        if (paths.isEmpty()) {
            throw new UserError("'paths' is missing or empty")
                    .withHint("Give the documents, or their folder, from the repository's root.");
        }
        List<String> tags = arguments.words("label").orElse(List.of());
        if (tags.stream()
                .anyMatch(tag ->
                        tag.length() > LONGEST_LABEL || !Detector.scan(tag).isEmpty())) {
            throw new UserError("The label is over " + LONGEST_LABEL + " characters, or looks like a credential")
                    .withHint("Use a short name, such as sprint-12.");
        }
        Archive archive = new Archive(memory);
        return archive.save(archive.shared(archive.named(paths)), Entry.normalTags(tags));
    }

    static boolean isDocument(Card card) {
        return card.kind() == Kind.DOCUMENT && card.status() == Status.ARCHIVED;
    }

    /** Of a folder only the documents are taken, by their names; a file that is named may be any text. */
    private Set<String> named(List<String> given) throws IOException {
        Set<String> paths = new LinkedHashSet<>();
        for (String name : given) {
            String path;
            try {
                path = stores.code().relative(name);
            } catch (UserError outside) {
                refuse(name, "it is not a path inside the repository");
                continue;
            }
            if (!files.isFolder(path)) {
                paths.add(path);
                continue;
            }
            List<String> below = files.below(path);
            if (below.isEmpty()) {
                refuse(path, "the folder holds no file");
            }
            for (String file : below) {
                if (DOCUMENT.matcher(file).matches() || files.obstacle(file).isPresent()) {
                    paths.add(file);
                } else {
                    refuse(file, "its name is not a document's; give its own path to archive it");
                }
            }
        }
        paths.forEach(refused::remove);
        return paths;
    }

    /** Leaves the paths whose text the team could read anyway. */
    private List<String> shared(Set<String> named) throws IOException {
        List<String> paths = new ArrayList<>(named);
        paths.forEach(path -> files.obstacle(path).ifPresent(why -> refuse(path, why)));
        paths.removeIf(refused::containsKey);
        Set<String> ignored = files.ignored(paths);
        Set<String> filtered = Filters.filtered(stores.git(), paths);
        for (String path : paths) {
            if (ignored.contains(path)) {
                refuse(path, "git ignores it, and the archive is shared with the team");
            } else if (filtered.contains(path)) {
                refuse(path, "git stores it through a filter, which may encrypt it, and the archive would not");
            }
        }
        paths.removeIf(refused::containsKey);
        return paths;
    }

    private Report save(List<String> paths, List<String> tags) throws IOException {
        List<Entry> documents = new ArrayList<>();
        for (String path : paths) {
            try {
                documents.add(entryOf(path, tags));
            } catch (UserError e) {
                refuse(path, e.problem());
            }
        }
        List<Kept> kept = new ArrayList<>();
        int changes = 0;
        try (Transaction transaction = stores.begin(Scope.PROJECT)) {
            Library library = stores.library();
            for (Entry document : documents) {
                try {
                    Optional<Card> twin = twinOf(document, library);
                    Card card = twin.isPresent()
                            ? relabel(transaction, twin.get(), tags)
                            : transaction.add(whole(transaction, document), now);
                    kept.add(new Kept(shown(document.source()), library.pointer(card), twin.isEmpty()));
                    changes += twin.equals(Optional.of(card)) ? 0 : 1;
                } catch (UserError e) {
                    refuse(document.source(), e.problem());
                }
            }
            String subject = "archive " + Plural.of(changes, "document")
                    + (tags.isEmpty() ? "" : " as " + OneLine.of(String.join(", ", tags), LONGEST_LABEL));
            return new Report(
                    kept,
                    List.copyOf(refused.values()),
                    changes == 0 ? Optional.empty() : Optional.of(transaction.finish(subject)));
        }
    }

    private Entry entryOf(String path, List<String> tags) {
        TextForm.Decoded file = files.read(path);
        String text = file.text();
        if (text.isBlank()) {
            throw new UserError("it is empty");
        }
        List<Finding> findings = Detector.scan(text);
        if (!findings.isEmpty()) {
            Finding first = findings.get(0);
            long line = text.chars().limit(first.start()).filter(c -> c == '\n').count() + 1;
            throw new UserError("line " + line + " holds a credential (" + first.kind() + "); take it out first");
        }
        String title = OneLine.of(Summaries.derive(withoutFrontMatter(text)), LONGEST_TITLE);
        return Entry.builder(EntryNames.newId(), text)
                .summary(OneLine.of(title.isEmpty() ? path : title + " (" + path + ")"))
                .kind(Kind.DOCUMENT)
                .tags(tags)
                .created(now)
                .status(Status.ARCHIVED)
                .source(path)
                .extras(
                        file.form().words().isEmpty()
                                ? Map.of()
                                : Map.of(FORM_KEY, file.form().words()))
                .build();
    }

    /** The gate also sees the path and the summary. What it would redact is not whole, and what it would keep is not for an archive. */
    private static Cleared whole(Transaction transaction, Entry document) throws IOException {
        Cleared cleared =
                transaction.clear(new Gate.Draft(document, document.tags(), Optional.empty()), Optional.empty());
        if (!cleared.entry().equals(document)) {
            throw new UserError("its name or its title holds a credential");
        }
        return cleared;
    }

    private Card relabel(Transaction transaction, Card card, List<String> tags) throws IOException {
        if (card.tags().containsAll(tags)) {
            return card;
        }
        EntryFile file = stores.read(card);
        Entry labelled = file.entry().toBuilder()
                .tags(Stream.concat(card.tags().stream(), tags.stream()).toList())
                .build();
        Gate.Draft draft = new Gate.Draft(labelled, labelled.tags(), Optional.of(file.entry()));
        return transaction.replace(card, file, transaction.clear(draft, Optional.of(file)));
    }

    private Optional<Card> twinOf(Entry document, Library library) throws IOException {
        for (Card card : library.withContentHash(Card.hashOf(document.content()))) {
            if (card.scope() == Scope.PROJECT && isDocument(card) && !card.conflicted()) {
                Entry entry = stores.read(card).entry();
                if (entry.source().equals(document.source()) && entry.content().equals(document.content())) {
                    return Optional.of(card);
                }
            }
        }
        return Optional.empty();
    }

    private void refuse(String path, String why) {
        refused.put(path, new Refused(shown(path), OneLine.of(Masks.hide(why), 300)));
    }

    static String shown(String path) {
        return OneLine.of(Masks.hide(path), 200);
    }

    private static String withoutFrontMatter(String text) {
        int end = text.startsWith("---\n") ? text.indexOf("\n---\n") : -1;
        return end < 0 ? text : text.substring(end + "\n---\n".length());
    }
}
