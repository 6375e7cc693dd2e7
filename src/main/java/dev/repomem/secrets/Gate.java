package dev.repomem.secrets;

import dev.repomem.entry.Entry;

/** The one door to the store. */
public final class Gate {
    private Gate() {}

    public static Cleared clear(Entry entry) {
        return new Cleared(entry);
    }
}
