package dev.repomem.memory;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Scope;
import dev.repomem.entry.Status;
import dev.repomem.secrets.Cleared;
import dev.repomem.secrets.Gate;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.store.Transaction;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Saves entries that a model thought of. They wait in the local scope, so nothing is committed or recalled unseen. */
public final class Proposals {
    private Proposals() {}

    /** Returns how many were new. A proposal keeps no credential, although its scope could. */
    public static int add(Memory memory, List<Entry> entries) throws IOException {
        Stores stores = memory.reach();
        Instant now = memory.now().truncatedTo(ChronoUnit.SECONDS);
        Set<Integer> added = new HashSet<>();
        try (Transaction transaction = stores.of(Scope.LOCAL).begin()) {
            Library library = stores.library();
            for (Entry given : entries) {
                Entry entry = Masks.hide(stores.withNamedFiles(given, Scope.LOCAL)).toBuilder()
                        .status(Status.PROPOSED)
                        .created(now)
                        .secrets(List.of())
                        .build();
                int hash = Card.hashOf(entry.content());
                if (library.withContentHash(hash).isEmpty() && added.add(hash)) {
                    Cleared cleared =
                            transaction.clear(new Gate.Draft(entry, entry.tags(), Optional.empty()), Optional.empty());
                    transaction.add(entry.summary().isEmpty() ? cleared.withDerivedSummary() : cleared, now);
                }
            }
            transaction.finish("propose");
        }
        return added.size();
    }
}
