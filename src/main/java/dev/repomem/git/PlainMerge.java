package dev.repomem.git;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Git's own merge of three files, which needs no repository. */
public final class PlainMerge {
    /** Git counts conflicts in its exit code up to here; a higher one is a failure. */
    private static final int MOST_CONFLICTS = 127;

    private PlainMerge() {}

    /**
     * Leaves the result in {@code ours}, and tells whether it is free of conflicts.
     *
     * @throws IOException if git cannot merge the files, as when they are binary; {@code ours} is unchanged then
     */
    public static boolean into(Path ours, Path base, Path theirs, int markerSize, Environment environment)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "merge-file", "--marker-size=" + markerSize));
        command.addAll(List.of("-L", "ours", "-L", "base", "-L", "theirs", "--"));
        command.addAll(List.of(ours.toString(), base.toString(), theirs.toString()));
        Subprocess.Result result = Subprocess.run(environment, command, Git.LIMIT);
        if (result.exitCode() > MOST_CONFLICTS) {
            throw Git.failure(result.errors());
        }
        return result.succeeded();
    }
}
