package dev.repomem.memory;

import dev.repomem.entry.Pointer;
import dev.repomem.store.Transaction;
import java.util.List;

/**
 * What a write, update or delete did.
 *
 * @param steps one for each store that it concerned; a move has two
 * @param notes sentences for the caller about effects that it may not expect
 * @param similar other entries that a new one may repeat or contradict
 */
public record Change(Pointer pointer, List<Step> steps, List<String> notes, List<Pointer> similar) {
    Change(Pointer pointer, List<Step> steps, List<String> notes) {
        this(pointer, steps, notes, List.of());
    }

    public enum Action {
        ADDED,
        UPDATED,
        /** The entry already was as the call wanted it. */
        UNCHANGED,
        DELETED
    }

    /** What happened to one file, and what became of that in git. */
    public record Step(Action action, String path, Transaction.Receipt receipt) {}
}
