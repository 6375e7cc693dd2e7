package dev.repomem.setup;

import dev.repomem.setup.Setup.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes changes and lists them, or in a dry run only lists them. */
final class Changes {
    private final boolean dryRun;
    private final List<Change> made = new ArrayList<>();

    interface Action {
        void run() throws IOException;
    }

    Changes(boolean dryRun) {
        this.dryRun = dryRun;
    }

    /** An action that fails is not listed. */
    void make(Path file, String what, Action action) throws IOException {
        if (!dryRun) {
            action.run();
        }
        made.add(new Change(file, what));
    }

    boolean isDryRun() {
        return dryRun;
    }

    List<Change> list() {
        return List.copyOf(made);
    }
}
