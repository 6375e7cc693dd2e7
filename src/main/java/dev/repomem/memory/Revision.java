package dev.repomem.memory;

import dev.repomem.anchor.Drift;
import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Limits;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.entry.Status;
import dev.repomem.entry.Summaries;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies a call's arguments to an entry. A field that is not given stays, and an empty value clears it. */
final class Revision {
    static final List<String> WRITE_FIELDS = List.of(
            "content",
            "tags",
            "summary",
            "layer",
            "kind",
            "scope",
            "why",
            "apply",
            "files",
            "severity",
            "on_commands",
            "on_paths",
            "confidence",
            "supersedes");
    static final List<String> UPDATE_FIELDS = Stream.concat(
                    WRITE_FIELDS.stream(), Stream.of("status", "pinned", "confirm"))
            .toList();

    private final Arguments arguments;
    private final Stores stores;

    Revision(Arguments arguments, Stores stores) {
        this.arguments = arguments;
        this.stores = stores;
    }

    /** Returns the entry as the call wants it in a scope, whose entries {@code neighbours} are. */
    Entry applyTo(Entry before, Scope scope, Library neighbours) {
        Entry.Builder entry = before.toBuilder();
        arguments.text("content").ifPresent(entry::content);
        arguments.text("summary").map(Revision::oneLine).ifPresent(entry::summary);
        arguments.text("why").ifPresent(entry::why);
        arguments.text("apply").ifPresent(entry::apply);
        arguments.words("tags").ifPresent(entry::tags);
        arguments.list("on_commands").ifPresent(entry::onCommands);
        arguments.list("on_paths").ifPresent(entry::onPaths);
        arguments.flag("pinned").ifPresent(entry::pinned);
        if (arguments.has("layer")) {
            entry.layer(arguments.keyword("layer", Layer.class).orElse(Layer.DEEP));
        }
        if (arguments.has("kind")) {
            entry.kind(arguments.keyword("kind", Kind.class).orElse(Kind.NOTE));
        }
        if (arguments.has("severity")) {
            entry.severity(arguments.keyword("severity", Severity.class).orElse(Severity.INFO));
        }
        if (arguments.has("status")) {
            entry.status(arguments.keyword("status", Status.class).orElse(Status.ACTIVE));
        }
        if (arguments.has("confidence")) {
            entry.confidence(arguments.number("confidence").orElse(null));
        }
        arguments.words("supersedes").ifPresent(ids -> entry.supersedes(replaced(ids, before, scope, neighbours)));
        Entry after = entry.files(anchors(before)).build();
        if (arguments.has("content") && OneLine.of(after.content(), 1).isEmpty()) {
            throw new UserError("The content has no visible character")
                    .withHint("Give the text to remember as 'content'.");
        }
        if (after.kind() == Kind.SESSION && scope != Scope.LOCAL && (arguments.has("kind") || arguments.has("scope"))) {
            throw new UserError("A session's record stays in the local scope, so nothing was changed")
                    .withHint(
                            "Log a session with memory_store_session. Save what others should know of it as a lesson or a solution.");
        }
        if (stores.audience() == Audience.REMOTE && scope == Scope.LOCAL && after.kind() != Kind.SESSION) {
            throw new UserError("On this server the local scope holds only the journal, so nothing was changed")
                    .withHint(
                            "Use scope=\"project\" if the whole team may read it. Log a session with memory_store_session.");
        }
        if (after.layer() == Layer.LITE
                && !Summaries.isWhole(after)
                && (arguments.has("content") || arguments.has("layer"))) {
            throw new UserError("A lite entry is limited to " + Limits.LITE_LENGTH + " characters")
                    .withHint("Shorten the content, or use layer=\"deep\".");
        }
        return after;
    }

    /** Returns an entry that this revision has made, as the gate takes it. */
    Gate.Draft draft(Entry after, Optional<Entry> before) {
        return new Gate.Draft(after, arguments.words("tags").orElse(after.tags()), before);
    }

    /** Tells whether the summary is to be made from the content: none is given, or the one made before is outdated. */
    boolean needsSummary(Entry before, Entry after) {
        if (arguments.has("summary")) {
            return after.summary().isEmpty() && after.layer() == Layer.DEEP;
        }
        return !after.content().equals(before.content()) && Masks.hasDerivedSummary(before);
    }

    /** Warns of the files that the call named and the project lacks, since a mistyped one would never make it stale. */
    List<String> missingFileNotes(Entry after) {
        if (!arguments.has("files") || after.kind() == Kind.SESSION) {
            return List.of();
        }
        List<String> missing = after.files().stream()
                .filter(anchor -> anchor.seen().isEmpty())
                .map(Anchor::path)
                .filter(path -> !path.contains("*") && !stores.anchors().isPresent(path))
                .toList();
        return missing.isEmpty()
                ? List.of()
                : List.of("Not in the project, so changes to it are not followed: "
                        + OneLine.of(Masks.hide(String.join("; ", missing)), 300)
                        + ". Give each path by itself, from the repository's root.");
    }

    /** Refuses to settle a conflict while a side would be dropped unseen. */
    void requireSettles(Entry ours, Entry theirs) {
        Map<String, Object> left = EntryFields.of(ours);
        Map<String, Object> right = EntryFields.of(theirs);
        List<String> open = UPDATE_FIELDS.stream()
                .filter(field -> !Objects.equals(left.get(field), right.get(field)) && !arguments.has(field))
                .filter(field ->
                        !(field.equals("summary") && Masks.hasDerivedSummary(ours) && Masks.hasDerivedSummary(theirs)))
                .toList();
        if (!open.isEmpty()) {
            throw new UserError("The entry is disputed, and its two sides also differ in: " + String.join(", ", open))
                    .withHint("Read both sides, then give the right value for each of these fields in one update.");
        }
    }

    private List<Anchor> anchors(Entry before) {
        boolean confirm = arguments.flag("confirm").orElse(false);
        if (!confirm && !arguments.has("files")) {
            return before.files();
        }
        List<String> paths = arguments.list("files").orElseGet(() -> surviving(before.files()));
        return paths.isEmpty() ? List.of() : stores.anchors().of(paths, confirm ? List.of() : before.files());
    }

    /** Follows renames, and drops what has gone: to confirm an entry is to say that it holds without that. */
    private List<String> surviving(List<Anchor> anchors) {
        stores.lookAgain();
        List<String> paths = new ArrayList<>();
        for (Anchor anchor : anchors) {
            Optional<Drift> drift = stores.staleness().of(anchor.path(), anchor.seen());
            if (drift.isEmpty() || drift.get().state() != Drift.State.DELETED) {
                paths.add(drift.map(Drift::now).orElse(anchor.path()));
            }
        }
        return paths;
    }

    private static List<String> replaced(List<String> references, Entry entry, Scope scope, Library library) {
        List<String> ids = new ArrayList<>();
        for (String reference : references) {
            if (entry.supersedes().contains(reference)) {
                ids.add(reference);
                continue;
            }
            Card older = References.find(library, reference);
            String id = OneLine.of(older.id(), 60);
            if (older.scope() != scope) {
                throw new UserError("'" + id + "' is in the " + older.scope().word()
                                + " scope, and an entry can supersede only those of its own")
                        .withHint("Use that scope, or archive the old entry with status=\"archived\".");
            }
            if (older.id().equals(entry.id())
                    || library.withId(entry.id()).stream().anyMatch(self -> library.supersedes(older, self))) {
                throw new UserError("Superseding '" + id + "' would make the entry replace itself")
                        .withHint("Leave it out of 'supersedes'.");
            }
            ids.add(older.id());
        }
        return ids.stream().distinct().toList();
    }

    private static String oneLine(String summary) {
        return String.join(
                " ",
                summary.lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .toList());
    }
}
