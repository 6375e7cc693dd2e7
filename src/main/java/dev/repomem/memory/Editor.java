package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryFields;
import dev.repomem.entry.Kind;
import dev.repomem.secrets.Gate;
import dev.repomem.store.EntryFile;
import dev.repomem.store.Transaction;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Changes an entry for a person, who saw one version of it with its credentials masked. */
public final class Editor {
    private static final Pattern MASK = Pattern.compile("\\[redacted[^\\]\\n]*\\]?");

    private final Memory memory;

    public sealed interface Result {}

    public record Done(Change change) implements Result {}

    /** The entry is no longer the version that the person saw, so nothing was changed. */
    public record Outdated(Opened now) implements Result {}

    public Editor(Memory memory) {
        this.memory = memory;
    }

    /**
     * Updates some fields. In a file with conflict markers the others take our side, which the person was shown.
     *
     * @param reference from {@link Inventory#reference}
     */
    public Result update(String reference, String version, Map<String, ?> changed) throws IOException {
        Opened now = open(reference);
        if (!now.version().equals(version)) {
            return new Outdated(now);
        }
        if (now.card().credential()
                || !masksIn(now.theirs().map(EntryFields::of).orElse(Map.of())).isEmpty()) {
            requireValuesKept(now, changed);
            requireValuesAdmitted(now, changed);
        }
        Map<String, Object> arguments = new HashMap<>();
        if (now.theirs().isPresent()) {
            arguments.putAll(Settlement.forOurSide(memory.reach().read(now.card())));
        }
        arguments.putAll(changed);
        arguments.putAll(Map.of("id", reference, "if_version", version));
        try {
            return new Done(memory.update(new Arguments(arguments)));
        } catch (UserError refused) {
            Opened latest = open(reference);
            if (latest.version().equals(version)) {
                throw refused;
            }
            return new Outdated(latest);
        }
    }

    public Result delete(String reference, String version) throws IOException {
        Opened now = open(reference);
        return now.version().equals(version)
                ? new Done(memory.delete(new Arguments(Map.of("id", reference))))
                : new Outdated(now);
    }

    /** Puts an earlier version in the place of the one that the person saw. */
    public Result restore(String reference, String version, String from) throws IOException {
        Opened now = open(reference);
        return now.version().equals(version)
                ? new Done(new Chronicle(memory).restore(reference, Optional.of(from)))
                : new Outdated(now);
    }

    /** Opens the entry, or throws a {@link UserError} if it has gone. */
    public Opened open(String reference) throws IOException {
        return new Inventory(memory)
                .open(reference)
                .orElseThrow(() -> new UserError("No single entry has the id '" + OneLine.of(reference, 60) + "' now")
                        .withHint("It may have been deleted, or be on another branch."));
    }

    /** The person has not seen the values, so nothing that they do may leave a mask in the place of one. */
    private static void requireValuesKept(Opened now, Map<String, ?> changed) {
        Object scope = changed.get("scope");
        if (scope != null && !scope.equals(now.card().scope().word())) {
            throw new UserError("The entry holds a credential, which another scope may not keep, so it was not moved")
                    .withHint("Read it with `repomem get`, then move it with `repomem update --scope`.");
        }
        // The gate puts a value back only into the field that held it.
        Map<String, Object> shown = EntryFields.of(now.entry());
        changed.forEach((field, value) -> {
            List<String> stray = masksIn(value);
            masksIn(shown.getOrDefault(field, "")).forEach(stray::remove);
            if (!stray.isEmpty()) {
                throw new UserError("A mask in '" + field
                                + "' was changed or comes from elsewhere, so it stands for no value")
                        .withHint("Leave each mask as it is, in its field. `repomem get` shows the values.");
            }
        });
    }

    /** The gate judges afresh a value that no commit holds yet, and lets none into the journal. */
    private void requireValuesAdmitted(Opened now, Map<String, ?> changed) throws IOException {
        Map<String, Object> after = new HashMap<>(EntryFields.of(now.entry()));
        after.putAll(changed);
        if (masksIn(after).isEmpty()) {
            return;
        }
        EntryFile file = memory.reach().read(now.card());
        Entry entry = file.entry();
        Kind kind = new Arguments(after).keyword("kind", Kind.class).orElse(entry.kind());
        Gate.Draft draft = new Gate.Draft(entry.toBuilder().kind(kind).build(), entry.tags(), Optional.of(entry));
        try (Transaction trial = memory.reach().begin(now.card().scope())) {
            if (!trial.clear(draft, Optional.of(file)).ruling().redacted().isEmpty()) {
                throw new UserError(
                                "The entry holds a credential that this change would not keep, so nothing was changed")
                        .withHint("Read it with `repomem get` and keep it elsewhere. Then edit its mask out.");
            }
        }
    }

    private static List<String> masksIn(Object value) {
        return MASK.matcher(value.toString())
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
