package dev.repomem.web;

import dev.repomem.memory.Change;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.Editor;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.system.UserError;
import dev.repomem.upkeep.Review;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The changes that one button makes. Each leads back to a view, with a notice of what it did or why it did not. */
final class Actions {
    private final Memory memory;

    /** A button that sets one field. */
    record Toggle(String label, String help, String done, String field, String value) {
        static final Toggle PIN = new Toggle("Pin", "Put it first in what agents are told", "Pinned", "pinned", "true");
        static final Toggle UNPIN = new Toggle("Unpin", "Give it its usual place", "Unpinned", "pinned", "false");
        static final Toggle CONFIRM =
                new Toggle("Confirm", "It holds for its files as they are today", "Confirmed", "confirm", "true");
        static final Toggle ARCHIVE =
                new Toggle("Archive", "Keep it, but tell agents of it no longer", "Archived", "status", "archived");
        static final Toggle UNARCHIVE =
                new Toggle("Unarchive", "Tell agents of it again", "Active again", "status", "active");
        static final List<Toggle> ALL = List.of(PIN, UNPIN, CONFIRM, ARCHIVE, UNARCHIVE);
    }

    private interface Action {
        Reply run() throws IOException;
    }

    Actions(Memory memory) {
        this.memory = memory;
    }

    Reply change(Form form) throws IOException {
        Toggle toggle = Toggle.ALL.stream()
                .filter(one -> one.label().equals(form.text("do")))
                .findFirst()
                .orElseThrow(() -> new UserError("There is no such action"));
        String back = Link.toEntry(form.text("id"));
        return orBackTo(back, () -> {
            Editor.Result result = new Editor(memory)
                    .update(form.text("id"), form.text("version"), Map.of(toggle.field(), toggle.value()));
            return new Reply.Redirect(back, Notice.of(toggle.done(), changeOf(result)));
        });
    }

    Reply delete(Form form) throws IOException {
        return orBackTo(Link.toEntry(form.text("id")), () -> {
            Change change = changeOf(new Editor(memory).delete(form.text("id"), form.text("version")));
            return new Reply.Redirect(
                    "",
                    Notice.of("Deleted “" + change.pointer().headline() + "”", change)
                            .withUndo(change.pointer().id()));
        });
    }

    Reply restore(Form form) throws IOException {
        String back = Link.toEntry(form.text("id"));
        return orBackTo(back, () -> {
            // An entry that is gone has no version.
            Change change = form.text("version").isEmpty()
                    ? new Chronicle(memory).restore(form.text("id"), form.find("from"))
                    : changeOf(new Editor(memory).restore(form.text("id"), form.text("version"), form.text("from")));
            return new Reply.Redirect(back, Notice.of("Restored", change));
        });
    }

    Reply resolve(Form form) throws IOException {
        String back = Link.to("review", "concern", form.text("concern"), "page", form.text("page"));
        return orBackTo(
                back,
                () -> new Reply.Redirect(
                        back,
                        Review.resolve(memory, form.text("item"))
                                .map(change -> Notice.of(
                                        "Resolved “" + change.pointer().headline() + "”", change))
                                .orElse(new Notice(
                                        "Added to the rules file",
                                        List.of("The edit is yours to commit."),
                                        false,
                                        ""))));
    }

    private static Change changeOf(Editor.Result result) {
        if (result instanceof Editor.Done done) {
            return done.change();
        }
        throw new UserError("Nothing was done: the entry has changed since you opened it")
                .withHint("This is the newer version. Do it again if it still applies.");
    }

    private static Reply orBackTo(String view, Action action) throws IOException {
        try {
            return action.run();
        } catch (UserError refused) {
            return new Reply.Redirect(view, Notice.of(Failure.of(refused)));
        }
    }
}
