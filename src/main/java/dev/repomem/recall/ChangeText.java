package dev.repomem.recall;

import dev.repomem.memory.Audience;
import dev.repomem.memory.Change;
import dev.repomem.memory.Version;
import dev.repomem.store.CaughtUp;
import dev.repomem.store.Delivery;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The reply to a write, update or delete: the pointer, then the file, then what became of it in git. */
public final class ChangeText {
    private static final int NOTES_SHOWN = 12;
    private static final String AS_CALLS =
            "If the new entry replaces one in its scope: memory_update(id=\"%1$s\", supersedes=[that id])."
                    + " If it only adds to one: memory_update that one, then memory_delete(id=\"%1$s\").";
    private static final String AS_COMMANDS = "If the new entry replaces one: repomem update %s --supersedes ID";

    private ChangeText() {}

    /** Returns the reply for a person, whose next step is a command. */
    public static String of(Change change) {
        return of(change, Audience.LOCAL, AS_COMMANDS);
    }

    /** Returns the reply for an agent, whose next step is a call. */
    public static String of(Change change, Audience audience) {
        return of(change, audience, AS_CALLS);
    }

    private static String of(Change change, Audience audience, String adviceOnSimilar) {
        List<String> lines = new ArrayList<>(List.of(change.pointer().line()));
        List<String> notes = new ArrayList<>(change.notes());
        for (Change.Step step : change.steps()) {
            String path = OneLine.of(step.path(), 400);
            lines.add(
                    switch (step.action()) {
                        case ADDED -> "saved " + path;
                        case UPDATED -> "updated " + path;
                        case UNCHANGED -> "already saved, and unchanged: " + path;
                        case DELETED -> "deleted " + path;
                    });
            CaughtUp earlier = step.receipt().earlier();
            if (step.action() != Change.Action.UNCHANGED) {
                lines.add(of(step.receipt().delivery(), audience));
            }
            if (audience == Audience.REMOTE) {
                // Earlier writes may be anybody's, and only the server's operator can do anything about them.
                continue;
            }
            // While this call's own change cannot be committed, saying the same of earlier ones adds nothing.
            if (earlier.delivery() instanceof Delivery.Committed
                    || (earlier.delivery() instanceof Delivery.Deferred
                            && !(step.receipt().delivery() instanceof Delivery.Deferred))) {
                lines.add(of(earlier));
            }
            earlier.setAside().forEach(record -> notes.add(overtaken(record)));
        }
        lines.addAll(notes.subList(0, Math.min(notes.size(), NOTES_SHOWN)));
        if (notes.size() > NOTES_SHOWN) {
            lines.add("And " + (notes.size() - NOTES_SHOWN) + " more like these.");
        }
        if (!change.similar().isEmpty()) {
            lines.add("Similar entries:");
            change.similar().forEach(pointer -> lines.add(pointer.line()));
            lines.add(adviceOnSimilar.formatted(change.pointer().id()));
        }
        return String.join("\n", lines);
    }

    public static String of(CaughtUp earlier) {
        return Plural.of(earlier.writes(), "earlier change") + ": " + of(earlier.delivery());
    }

    public static String overtaken(Path record) {
        return "An earlier write was not applied, because its file has changed since. Its text is in " + record;
    }

    /** Git's reasons can name the server's files, and a remote caller can act on none of them. */
    static String of(Delivery delivery, Audience audience) {
        if (audience == Audience.LOCAL || delivery instanceof Delivery.Unchanged) {
            return of(delivery);
        }
        if (delivery instanceof Delivery.Committed) {
            // Its id may change before it is pushed.
            return "committed, as a commit of its own";
        }
        if (delivery instanceof Delivery.OutsideGit) {
            return "not committed: the journal stays on the server, for this token alone.";
        }
        return delivery instanceof Delivery.LeftToUser
                ? "not committed: the change is saved on the server, whose operator commits it."
                : "not committed: the server's repository cannot take a commit now. The change is saved, reads see it, and a later write catches up.";
    }

    public static String of(Delivery delivery) {
        if (delivery instanceof Delivery.Committed commit) {
            return "committed " + commit.commitId().substring(0, Version.SHORT) + " on "
                    + OneLine.of(commit.branch(), 200) + ", as a commit of its own";
        }
        if (delivery instanceof Delivery.Deferred deferred) {
            return "not committed: " + deferred.why() + ". The next write or `repomem commit` catches up.";
        }
        if (delivery instanceof Delivery.Waiting waiting) {
            return "not committed: " + waiting.why() + ". The change is safe outside the work tree, and reads see it."
                    + " Afterwards, the next write or `repomem commit` catches up.";
        }
        if (delivery instanceof Delivery.LeftToUser left) {
            return "not committed: " + left.why() + ".";
        }
        return delivery instanceof Delivery.OutsideGit
                ? "not committed: the local scope stays in this clone, outside git."
                : "nothing to commit: the branch already has it so.";
    }
}
