package dev.repomem.setup;

import dev.repomem.setup.Setup.Change;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes changes and lists them, or in a dry run only lists them. */
final class Changes {
    private final boolean dryRun;
    private final List<Change> made = new ArrayList<>();
    private final Map<Path, List<String>> previews = new HashMap<>();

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

    /** In a dry run, notes how a file's text would change. */
    void describe(Path file, String before, String after) {
        if (dryRun) {
            previews.put(file, Preview.of(before, after));
        }
    }

    Setup.Report report(Path root, List<Check> checks, List<String> nextSteps) {
        return new Setup.Report(root, made, previews, checks, nextSteps);
    }
}
