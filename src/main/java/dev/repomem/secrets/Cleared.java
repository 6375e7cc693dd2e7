package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Summaries;

/** An entry that has passed the {@link Gate}, and so may be written. */
public final class Cleared {
    private final Entry entry;

    Cleared(Entry entry) {
        this.entry = entry;
    }

    public Entry entry() {
        return entry;
    }

    /** Returns the line from which a file name or commit subject may be made. */
    public String headline() {
        return Summaries.headline(entry);
    }

    /** Returns this entry with a summary made from its content. */
    public Cleared withDerivedSummary() {
        return new Cleared(
                entry.toBuilder().summary(Summaries.derive(entry.content())).build());
    }
}
