package dev.repomem.upkeep;

import dev.repomem.git.Git;
import dev.repomem.git.Outgoing;
import dev.repomem.memory.Version;
import dev.repomem.secrets.FileScan;
import dev.repomem.secrets.Verdict;
import dev.repomem.secrets.Visibility;
import dev.repomem.settings.Settings;
import dev.repomem.store.Layout;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stops a push that would carry a credential to a remote that is not private. */
public final class PushGuard {
    private PushGuard() {}

    /** Why a push must not go, and where in its commits the credentials are. */
    public record Refusal(String reason, List<String> places) {}

    /**
     * Looks at every version of an entry that the push would send. The remote is asked only if one has a credential.
     *
     * @param updates what git gives a pre-push hook on stdin
     */
    public static Optional<Refusal> check(Git git, Settings settings, String url, String updates) throws IOException {
        List<String> places = new ArrayList<>();
        new Outgoing(git).visit(url, updates, (commitId, path, content) -> {
            for (FileScan.Sighting sighting : credentialsIn(path, content, settings)) {
                places.add(commitId.substring(0, Version.SHORT) + " " + OneLine.of(path, 300) + ":" + sighting.line()
                        + " (" + OneLine.of(sighting.kind(), 40) + ")");
            }
        });
        if (places.isEmpty()) {
            return Optional.empty();
        }
        Verdict verdict = new Visibility(git, settings.trustedRemotes()).of(url);
        return verdict.isPrivate() ? Optional.empty() : Optional.of(new Refusal(verdict.reason(), places));
    }

    /** Returns what stops one version of a file from going to a remote that is not private. */
    public static List<FileScan.Sighting> credentialsIn(String path, byte[] content, Settings settings) {
        if (!Layout.isEntryPath(path)) {
            return List.of();
        }
        FileScan scan = new FileScan(content, path);
        // What the gate let in as a credential is no false alarm, whatever a committed file says.
        return scan.sightings().stream()
                .filter(sighting ->
                        scan.isMarked() || !settings.acceptedFindings().contains(sighting.fingerprint()))
                .toList();
    }
}
