package dev.repomem.secrets;

import java.io.IOException;
import java.util.List;

/** Where an entry is about to be written. The gate asks only when the entry holds a credential, and then only once. */
public interface Destination {
    /** Tells whether a new value may be kept there. This can take seconds. */
    Verdict verdict();

    /** Returns the versions of the entry's file that are there already: committed, or let in by the gate before. */
    List<byte[]> earlierVersions() throws IOException;
}
