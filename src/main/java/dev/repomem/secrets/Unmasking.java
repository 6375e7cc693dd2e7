package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import dev.repomem.system.UserError;
import java.util.List;

/**
 * Puts values back where an update has their masks. An agent that edits text from a search or an audit sends the masks
 * back with it, and saving those would destroy the values.
 */
final class Unmasking {
    private final List<Texts.Part> before;
    private final List<Secret> secrets;
    private final boolean hiddenWhole;

    Unmasking(Entry entry) {
        before = Texts.of(entry);
        secrets = Masks.in(before);
        hiddenWhole = secrets.isEmpty() && !entry.secrets().isEmpty();
    }

    /** Returns the text with its values, or throws a {@link UserError} if it is unclear which mask hides which. */
    String restore(Texts.Part part) {
        String text = part.text();
        if (!text.contains(Secret.MARK_START) || before.contains(part)) {
            return text;
        }
        if (hiddenWhole && !part.isLabel()) {
            throw unclear(part);
        }
        List<Texts.Part> earlier =
                before.stream().filter(old -> old.field().equals(part.field())).toList();
        for (Texts.Part old : earlier) {
            String masked = Masks.hide(old, secrets, secret -> true);
            if (masked.contains(Secret.MARK_START)
                    && (part.isLabel() ? text.equalsIgnoreCase(masked) : text.equals(masked))) {
                return old.text();
            }
        }
        for (String kind : Masks.kinds(secrets)) {
            String mark = Secret.mark(kind);
            List<Secret> lost = secrets.stream()
                    .filter(secret -> secret.kind().equals(kind) && !part.text().contains(secret.value()))
                    .filter(secret ->
                            earlier.stream().anyMatch(old -> old.text().contains(secret.value())))
                    .toList();
            if (!lost.isEmpty() && text.contains(mark)) {
                if (lost.size() > 1
                        || earlier.stream().anyMatch(old -> old.text().contains(mark))) {
                    throw unclear(part);
                }
                text = text.replace(mark, lost.get(0).value());
            }
        }
        return text;
    }

    private static UserError unclear(Texts.Part part) {
        return new UserError("'" + part.field() + "' has masks in place of credentials that the entry holds, and saving"
                        + " it would destroy them")
                .withHint("Start from the text that memory_get shows, which has the values.");
    }
}
