package dev.repomem.web;

import dev.repomem.anchor.Anchors;
import dev.repomem.anchor.Drift;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Inventory;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.Version;
import dev.repomem.store.Card;
import dev.repomem.system.UserError;
import dev.repomem.system.Visible;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One entry in full, or what is left of one that is gone. */
final class EntryView {
    private static final List<String> PROSE = List.of("content", "why", "apply");
    private static final Set<String> SHOWN_ELSEWHERE = Set.of(
            "summary",
            "kind",
            "tags",
            "content",
            "why",
            "apply",
            "files",
            "severity",
            "status",
            "pinned",
            "session",
            "layer");

    private final Memory memory;

    record Part(String label, Prose prose) {}

    /** @param drift what has become of it, or nothing */
    record AnchoredFile(String path, String drift, boolean stale) {}

    EntryView(Memory memory) {
        this.memory = memory;
    }

    Reply show(String reference) throws IOException {
        Inventory inventory = new Inventory(memory);
        Optional<Opened> found = inventory.open(reference);
        if (found.isEmpty()) {
            return gone(reference, inventory);
        }
        Opened opened = found.get();
        Card card = opened.card();
        Entry entry = opened.entry();
        Map<String, String> texts = FieldTexts.all(entry);
        boolean settled = opened.theirs().isEmpty();

        Map<String, Object> model = new HashMap<>();
        model.put("row", Row.of(card, "", inventory, memory.now()));
        model.put("reference", reference);
        model.put("version", opened.version());
        model.put("edit", Link.to("edit", "id", reference));
        model.put("changes", settled ? changes(opened) : List.of());
        model.put("proposed", opened.status() == Status.PROPOSED);
        model.put("notes", opened.notes());
        model.put("sides", opened.theirs().map(theirs -> Sides.ofDispute(entry, theirs)));
        model.put("settled", settled);
        model.put(
                "parts",
                PROSE.stream()
                        .filter(texts::containsKey)
                        .map(field -> new Part(
                                field.equals("content") ? "" : Wording.label(field),
                                Prose.of(texts.getOrDefault(field, ""))))
                        .toList());
        model.put(
                "written",
                PROSE.stream()
                        .filter(texts::containsKey)
                        .map(field -> Passage.of(Wording.label(field), texts.getOrDefault(field, "")))
                        .toList());
        model.put("session", sessionOf(entry));
        model.put("files", filesOf(card, inventory.library()));
        model.put("anchored", !card.files().isEmpty());
        model.put("allTopics", entry.tags().stream().map(Link::toTopic).toList());
        model.put("facts", factsOf(opened, texts));
        model.put("history", historyOf(opened, reference));
        return new Reply.Page(200, Tab.BROWSE, card.headline(), "entry", model);
    }

    private Reply gone(String id, Inventory inventory) throws IOException {
        List<Card> namesakes = inventory.library().cards().stream()
                .filter(card -> card.id().equals(id))
                .toList();
        if (!namesakes.isEmpty()) {
            return new Reply.Redirect(
                    Link.to("", "q", id, "status", "any"), Notice.of(new Failure("Several files have this id", "")));
        }
        List<Version> versions;
        try {
            versions = new Chronicle(memory).versions(id);
        } catch (UserError unknown) {
            return Reply.problem(404, Failure.of(unknown), List.of());
        }
        EntryChange last = versions.get(0).change();
        if (!last.id().equals(id) && inventory.open(last.id()).isPresent()) {
            return show(last.id());
        }
        return new Reply.Page(
                200,
                Tab.BROWSE,
                last.headline(),
                "gone",
                Map.of(
                        "headline",
                        last.headline(),
                        "reference",
                        last.id(),
                        "version",
                        "",
                        "history",
                        Story.of(versions, "", memory.now())));
    }

    /** The entry matters more than its past, so a git that fails only leaves that out. */
    private Story historyOf(Opened opened, String reference) {
        try {
            return Story.of(new Chronicle(memory).versions(reference), opened.version(), memory.now());
        } catch (IOException | UserError e) {
            return new Story(
                    List.of(), "The history cannot be read: " + Failure.of(e).problem());
        }
    }

    private static List<Actions.Toggle> changes(Opened opened) {
        Card card = opened.card();
        List<Actions.Toggle> toggles =
                new ArrayList<>(List.of(card.pinned() ? Actions.Toggle.UNPIN : Actions.Toggle.PIN));
        if (!card.files().isEmpty() && card.scope() != Scope.GLOBAL && card.kind() != Kind.SESSION) {
            toggles.add(Actions.Toggle.CONFIRM);
        }
        if (opened.status() != Status.ARCHIVED) {
            toggles.add(Actions.Toggle.ARCHIVE);
        } else if (card.status() == Status.ARCHIVED) {
            toggles.add(Actions.Toggle.UNARCHIVE);
        }
        return toggles;
    }

    private static List<AnchoredFile> filesOf(Card card, Library library) {
        Map<String, Drift> drifts = new HashMap<>();
        library.drifts(card).forEach(drift -> drifts.put(drift.path(), drift));
        return card.files().stream()
                .map(path -> {
                    Drift drift = drifts.get(Anchors.plain(path));
                    return new AnchoredFile(
                            Visible.of(path),
                            drift == null ? "" : describe(drift, drift.path()),
                            drift != null && drift.isStale());
                })
                .toList();
    }

    /** The path stands right above it. */
    private static String describe(Drift drift, String path) {
        String text = drift.describe();
        return (text.startsWith(path + " ") ? "It" + text.substring(path.length()) : text) + ".";
    }

    private static List<Passage> sessionOf(Entry entry) {
        List<Passage> passages = new ArrayList<>();
        if (EntryFields.of(entry).get("session") instanceof Map<?, ?> fields) {
            fields.forEach((field, value) -> {
                if (!field.equals("id") && !field.equals("outcome")) {
                    passages.add(Passage.of(Wording.label(field.toString()), FieldTexts.textOf(value)));
                }
            });
        }
        return passages;
    }

    private static List<Passage> factsOf(Opened opened, Map<String, String> texts) {
        List<Passage> facts = new ArrayList<>();
        facts.add(Passage.of("Scope", opened.card().scope().word()));
        facts.add(Passage.of("Layer", opened.entry().layer().word()));
        texts.forEach((field, text) -> {
            if (!SHOWN_ELSEWHERE.contains(field)) {
                facts.add(Passage.of(Wording.label(field), text));
            }
        });
        facts.add(Passage.of("File", opened.path()));
        return facts;
    }
}
