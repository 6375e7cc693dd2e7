package dev.repomem.secrets;

import dev.repomem.entry.Entry;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;

/** An entry that has passed the {@link Gate}, and so may be written. */
public final class Cleared {
    private final Entry entry;
    private final Ruling ruling;
    private final List<Secret> redacted;
    private final Admission admission;

    Cleared(Entry entry, Ruling ruling, List<Secret> redacted, Admission admission) {
        this.entry = entry;
        this.ruling = ruling;
        this.redacted = redacted;
        this.admission = admission;
    }

    public Entry entry() {
        return entry;
    }

    public Ruling ruling() {
        return ruling;
    }

    /** Tells whether a value that an earlier version held was redacted, rather than edited out. */
    public boolean redactsValueOf(Entry before) {
        return redacted.stream()
                .anyMatch(secret ->
                        Texts.of(before).stream().anyMatch(part -> part.text().contains(secret.value())));
    }

    /** Returns the line from which a file name may be made. It holds no credential, kept or not. */
    public String headline() {
        return Masks.headline(Masks.hide(entry));
    }

    /** Returns this entry with a summary made from its masked content. */
    public Cleared withDerivedSummary() {
        return new Cleared(
                entry.toBuilder().summary(Masks.derivedSummary(entry)).build(), ruling, redacted, admission);
    }

    /**
     * Checks what a rewritten file holds beside the entry's fields, such as comments. Those are the user's to change,
     * so a credential there that may not be kept stops the write with a {@link UserError}.
     */
    public void checkRestOf(byte[] file, String path) throws IOException {
        FileScan scan = new FileScan(file, path);
        for (Secret secret : scan.strays(redacted)) {
            if (!admission.admits(secret)) {
                throw new UserError(path + " holds a credential (" + secret.kind() + ") in a comment or outside its"
                                + " fields, and " + admission.verdict().reason())
                        .withHint("Remove it from the file by hand, then try again. Nothing was changed.");
            }
        }
    }
}
