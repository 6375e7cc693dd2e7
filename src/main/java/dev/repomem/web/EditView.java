package dev.repomem.web;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Layer;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Severity;
import dev.repomem.memory.Change;
import dev.repomem.memory.Editor;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The edit form. Whatever goes wrong in saving, the answer still holds what was typed. */
final class EditView {
    private final Editor editor;

    EditView(Memory memory) {
        this.editor = new Editor(memory);
    }

    Reply show(String reference) throws IOException {
        return page(200, model(reference, editor.open(reference), Map.of()));
    }

    Reply save(Form form) {
        String reference = form.text("id");
        Map<String, String> touched = EditForm.touched(form);
        try {
            return save(reference, form.text("version"), touched);
        } catch (IOException | RuntimeException e) {
            List<Passage> unsaved = new ArrayList<>();
            touched.forEach((field, text) -> unsaved.add(Passage.of(Wording.label(field), text)));
            return Reply.problem(e instanceof UserError ? 409 : 500, Failure.of(e), unsaved);
        }
    }

    private Reply save(String reference, String version, Map<String, String> touched) throws IOException {
        Opened before = editor.open(reference);
        if (touched.isEmpty() && before.theirs().isEmpty()) {
            return new Reply.Redirect(Link.toEntry(reference), new Notice("Nothing was changed", List.of(), false, ""));
        }
        Editor.Result result;
        try {
            result = editor.update(reference, version, EditForm.arguments(touched));
        } catch (UserError refused) {
            Map<String, Object> model = model(reference, before, touched);
            model.put("notice", Optional.of(Notice.of(Failure.of(refused))));
            return page(400, model);
        }
        if (result instanceof Editor.Outdated outdated) {
            return outdated(reference, outdated.now(), touched);
        }
        Change change = ((Editor.Done) result).change();
        return new Reply.Redirect(
                Link.toEntry(touched.containsKey("scope") ? change.pointer().id() : reference),
                Notice.of("Saved", change));
    }

    private static Reply outdated(String reference, Opened now, Map<String, String> touched) {
        Map<String, String> saved = EditForm.of(now);
        Map<String, String> mine = new LinkedHashMap<>(saved);
        mine.putAll(touched);
        Map<String, Object> model = model(reference, now, touched);
        model.put(
                "notice",
                Optional.of(
                        Notice.of(
                                new Failure(
                                        "Not saved: the entry has changed since you opened it",
                                        "The form below has your text where you edited, and the newer version elsewhere. Take over what you want to keep, and save again."))));
        model.put(
                "clash",
                Optional.of(Sides.of(new Sides.Texts("Saved now", "", saved), new Sides.Texts("Your edit", "", mine))));
        return page(409, model);
    }

    private static Map<String, Object> model(String reference, Opened opened, Map<String, String> touched) {
        Map<String, String> fields = EditForm.of(opened);
        Map<String, Object> model = new HashMap<>();
        model.put("seals", EditForm.seals(fields));
        fields.putAll(touched);
        model.put("field", fields);
        model.put("reference", reference);
        model.put("version", opened.version());
        model.put("headline", opened.card().headline());
        model.put("back", Link.toEntry(reference));
        model.put("masked", opened.card().credential());
        model.put("guards", opened.card().guards() || opened.card().kind() == Kind.GUARDRAIL);
        model.put("unsaved", !touched.isEmpty());
        model.put("kinds", Link.options(Keyword.words(Kind.class), fields.getOrDefault("kind", "")));
        model.put("scopes", Link.options(Keyword.words(Scope.class), fields.getOrDefault("scope", "")));
        model.put("severities", Link.options(Keyword.words(Severity.class), fields.getOrDefault("severity", "")));
        model.put("layers", Link.options(Keyword.words(Layer.class), fields.getOrDefault("layer", "")));
        model.put("dispute", opened.theirs().map(theirs -> Sides.ofDispute(opened.entry(), theirs)));
        model.put("clash", Optional.empty());
        model.put("notice", Optional.empty());
        return model;
    }

    private static Reply page(int status, Map<String, Object> model) {
        return new Reply.Page(status, Tab.BROWSE, "Edit", "edit", model);
    }
}
