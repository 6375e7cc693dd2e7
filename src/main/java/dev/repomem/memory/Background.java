package dev.repomem.memory;

import dev.repomem.anchor.Drift;
import dev.repomem.entry.Entry;
import dev.repomem.git.CodeHistory;
import dev.repomem.git.Git;
import dev.repomem.git.History;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Card;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What git adds to an entry that is opened by itself: who wrote it, and what has become of its code. */
final class Background {
    private static final int DRIFTS_TOLD = 8;

    private final Stores stores;

    Background(Stores stores) {
        this.stores = stores;
    }

    /** The entry matters more than its authors, so a git that fails or takes too long only leaves them out. */
    Optional<List<History.Change>> historyOf(Card card, Entry entry) {
        Optional<Git> git = stores.of(card.scope()).git();
        Instant notBefore = Objects.requireNonNullElse(entry.created(), Instant.EPOCH);
        try {
            if (git.isEmpty()) {
                return Optional.empty();
            }
            History history = new History(git.get());
            List<History.Change> recent = history.of(card.path(), notBefore);
            // A date written by hand can be later than the file's commits.
            return Optional.of(recent.isEmpty() ? history.of(card.path()) : recent);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    List<String> driftNotes(Card card, Library library) {
        List<String> notes = new ArrayList<>();
        List<Drift> drifts = library.drifts(card);
        for (Drift drift : drifts.subList(0, Math.min(drifts.size(), DRIFTS_TOLD))) {
            notes.add(
                    drift.isStale() ? "Stale: " + drift.describe() + "." + lastChange(drift) : drift.describe() + ".");
        }
        if (drifts.stream().anyMatch(Drift::isStale)) {
            notes.add("Check the entry against the code. Then correct it, archive it, or update it with confirm.");
        }
        return notes;
    }

    private String lastChange(Drift drift) {
        try {
            String commit = new CodeHistory(stores.git()).lastChange(drift.now());
            return commit.isEmpty() ? "" : " Its last commit is " + OneLine.of(Masks.hide(commit), 200);
        } catch (IOException e) {
            return "";
        }
    }
}
