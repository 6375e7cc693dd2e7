package dev.repomem.store;

import dev.repomem.entry.Scope;
import dev.repomem.secrets.Destination;
import dev.repomem.secrets.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers the gate's questions about one file of one store, or about a file that it does not have yet. */
record StoreDestination(Store store, Optional<Courier> courier, Optional<EntryFile> file, Supplier<Verdict> remotes)
        implements Destination {
    @Override
    public Verdict verdict() {
        if (store.layout().scope() == Scope.LOCAL) {
            return new Verdict(true, "the local scope is outside git", List.of());
        }
        return remotes.get();
    }

    @Override
    public List<byte[]> earlierVersions() throws IOException {
        if (file.isEmpty()) {
            return List.of();
        }
        return courier.isEmpty()
                ? List.of(file.get().bytes())
                : courier.get().versionsOf(file.get().path());
    }
}
