package dev.repomem.secrets;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which values one write may hold, and remembers what the destination answered. */
final class Admission {
    private final Destination destination;
    private @Nullable List<FileScan> earlier;
    private @Nullable Verdict verdict;

    Admission(Destination destination) {
        this.destination = destination;
    }

    boolean admits(Secret secret) throws IOException {
        return isThereAlready(secret) || verdict().isPrivate();
    }

    boolean isThereAlready(Secret secret) throws IOException {
        if (earlier == null) {
            earlier = new ArrayList<>();
            for (byte[] version : destination.earlierVersions()) {
                earlier.add(new FileScan(version, "earlier.yaml"));
            }
        }
        return earlier.stream().anyMatch(version -> version.holds(secret));
    }

    Verdict verdict() {
        if (verdict == null) {
            verdict = destination.verdict();
        }
        return verdict;
    }

    Optional<Verdict> verdictIfAsked() {
        return Optional.ofNullable(verdict);
    }
}
