package dev.repomem.memory;

import dev.repomem.git.WorkTree;
import dev.repomem.search.Embedder;
import dev.repomem.search.SearchIndex;
import dev.repomem.system.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/**
 * The part of a served project that all its callers share: the team's store, one index of it, and the committed code.
 * It has no local or global store and no cache in common with the checkout's owner. Thread-safe, as are the memories
 * opened from it; close those first.
 */
public final class SharedProject implements Closeable {
    private final Memory memory;

    /** Opens the project's index somewhere other than in its cache folder, given a model or none. */
    public interface Indexer {
        SearchIndex open(Optional<Embedder> model);
    }

    /** Touches nothing. The models stay the caller's to close. */
    public SharedProject(
            WorkTree tree, Environment environment, Clock clock, Models models, Optional<Indexer> indexer) {
        this.memory = Memory.shared(tree, environment, clock, models, indexer);
    }

    /** Returns a memory without any store, for the calls that look only at a guest's {@link Projects}. */
    public static Memory lobby(Projects projects, Environment environment, Clock clock, Models models) {
        return Memory.lobby(projects, environment, clock, models);
    }

    /** Opens the team's entries together with one guest's journal. */
    public Memory open(Guest guest) {
        return memory.openFor(guest);
    }

    /** Returns a folder for derived files, which no other replica shares. */
    public Path cache() {
        return memory.projectStore().layout().cache();
    }

    @Override
    public void close() throws IOException {
        memory.close();
    }
}
