package dev.repomem.upkeep;

import dev.repomem.secrets.FileScan;
import dev.repomem.secrets.Verdict;
import dev.repomem.store.Card;
import dev.repomem.store.Contents;
import dev.repomem.store.KeptRemotes;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The gate for CI: finds what is wrong with a store's files, whoever wrote them. */
public final class Inspection {
    private final Store store;
    private final List<Flaw> flaws = new ArrayList<>();
    private @Nullable Verdict verdict;

    /** Whether the remotes are asked, or taken to be private because CI has no way to ask. */
    public enum Privacy {
        ASKED,
        ASSUMED
    }

    /** The flaws by path and line, and how many files were looked at. */
    public record Report(int files, List<Flaw> flaws) {}

    private Inspection(Store store) {
        this.store = store;
    }

    public static Report of(Store store, Privacy privacy) throws IOException {
        Inspection inspection = new Inspection(store);
        if (privacy == Privacy.ASSUMED) {
            inspection.verdict = new Verdict(true, "the repository is assumed to be private", List.of());
        }
        Report report = inspection.run();
        if (privacy == Privacy.ASKED) {
            inspection.recordSafeRemotes();
        }
        return report;
    }

    private Report run() throws IOException {
        Contents contents = store.contents();
        for (Problem problem : contents.problems()) {
            flaws.add(new Flaw(problem.path(), problem.line(), "unreadable", problem.cause(), ""));
            findCredentials(problem.path());
        }
        Map<String, Card> byId = new HashMap<>();
        for (Card card : contents.cards()) {
            Card twin = byId.putIfAbsent(card.id(), card);
            if (twin != null) {
                flaws.add(new Flaw(card.path(), 0, "duplicate-id", "has the same id as " + twin.path(), ""));
            }
            if (card.conflicted()) {
                flaws.add(new Flaw(card.path(), 0, "conflict", "holds conflict markers; an update settles it", ""));
            }
            findCredentials(card.path());
        }
        flaws.sort(Comparator.comparing(Flaw::path).thenComparingInt(Flaw::line));
        return new Report(contents.cards().size() + contents.problems().size(), List.copyOf(flaws));
    }

    private void findCredentials(String path) {
        Optional<FileScan> scan = store.scan(path);
        for (FileScan.Sighting sighting : scan.map(FileScan::sightings).orElse(List.of())) {
            boolean marked = scan.orElseThrow().isMarked();
            if (!store.settings().acceptedFindings().contains(sighting.fingerprint())
                    && !(marked && verdict().isPrivate())) {
                String why = marked ? ", and " + verdict().reason() : " that repomem did not let in";
                flaws.add(new Flaw(
                        path,
                        sighting.line(),
                        "credential",
                        "holds a credential (" + sighting.kind() + ")" + why,
                        sighting.fingerprint()));
            }
        }
    }

    /** Ends the warning about changed remotes once they have all been found private. */
    private void recordSafeRemotes() throws IOException {
        KeptRemotes kept = new KeptRemotes(store.git().orElseThrow());
        if (kept.exists() && !kept.added().isEmpty() && verdict().isPrivate()) {
            kept.record(verdict().urls());
        }
    }

    private Verdict verdict() {
        if (verdict == null) {
            verdict = store.verdict();
        }
        return verdict;
    }
}
