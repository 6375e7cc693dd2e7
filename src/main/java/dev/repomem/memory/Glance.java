package dev.repomem.memory;

import dev.repomem.entry.Scope;
import dev.repomem.git.History;
import dev.repomem.store.Card;
import dev.repomem.store.Store;
import dev.repomem.system.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The library as a short process sees it without looking at each file of a large store. All that replaces, adds or
 * removes a file shows in its folder. An edit in place does not, so git is asked for those meanwhile. The journal's records are left out.
 */
public final class Glance {
    private final Store store;
    private final Library library;
    private final @Nullable Task<Optional<List<String>>> edited;

    Glance(Stores stores) throws IOException {
        store = stores.nearest();
        // Made even for a small store, so that the rehearsal puts it into the class archive.
        Supplier<Optional<List<String>>> question = this::askGit;
        edited = store.skipFirstSweep() ? Task.start("edited", question) : null;
        library = stores.libraryWithoutSessions();
    }

    public Library library() {
        return library;
    }

    /**
     * Tells whether the library can be relied on, with these of its cards shown. What escapes it is an edit in place to
     * another entry that git does not report, as when it has been committed since. The next sweep finds that.
     */
    public boolean holds(List<Card> shown) {
        if (edited == null) {
            return true;
        }
        Scope scope = store.layout().scope();
        List<String> paths = new ArrayList<>();
        for (Card card : shown) {
            if (card.scope() == scope) {
                paths.add(card.path());
            }
        }
        if (!store.areAsListed(paths)) {
            return false;
        }
        Optional<List<String>> reported = edited.await().orElse(Optional.empty());
        return reported.isPresent() && store.areAsListed(reported.get());
    }

    private Optional<List<String>> askGit() {
        try {
            return store.git().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new History(store.git().get())
                            .filesTouchedIn(store.layout().entries()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
