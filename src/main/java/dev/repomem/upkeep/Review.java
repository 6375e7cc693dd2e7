package dev.repomem.upkeep;

import dev.repomem.memory.Audience;
import dev.repomem.memory.Change;
import dev.repomem.memory.Memory;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What needs attention in a memory, the most pressing first. Making one changes nothing.
 *
 * @param notices what could not be looked at
 */
public record Review(List<ReviewItem> items, List<String> notices) {
    public static Review of(Memory memory) throws IOException {
        Agenda agenda = new Agenda(memory);
        Repairs repairs = new Repairs(agenda);

        // An entry in doubt is neither promoted nor counted out, so the order matters.
        repairs.disputed();
        // The clone's own past, its rules files and the global scope are its owner's, and so are their remedies.
        boolean forOwner = memory.audience() == Audience.LOCAL;
        if (forOwner) {
            repairs.vanished();
        }
        repairs.proposed();
        repairs.stale();
        repairs.duplicates();
        if (forOwner) {
            new RuleCandidates(agenda).find();
            new Recurrences(agenda).find();
        }
        repairs.surplus();
        return agenda.review();
    }

    /**
     * Applies the remedy of the item with a key, and returns what that did to the memory. Throws a {@link UserError} if
     * the item is not in the queue as it was shown, so that nobody accepts a text that they have not seen.
     */
    public static Optional<Change> resolve(Memory memory, String key) throws IOException {
        for (ReviewItem item : of(memory).items()) {
            if (item.key().equals(key)) {
                return item.remedy().apply(memory);
            }
        }
        throw new UserError("That item has changed or is resolved, so nothing was done").withHint("Review again.");
    }
}
