package dev.repomem.store;

import dev.repomem.secrets.Destination;
import dev.repomem.secrets.Verdict;
import java.util.List;

/** Answers the gate's questions about a session's record, which keeps no credential, not even one that it had. */
final class JournalDestination implements Destination {
    @Override
    public Verdict verdict() {
        return new Verdict(false, "the journal never holds one", List.of());
    }

    @Override
    public List<byte[]> earlierVersions() {
        return List.of();
    }
}
