package dev.repomem.upkeep;

import dev.repomem.anchor.Drift;
import dev.repomem.entry.Scope;
import dev.repomem.git.Base;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.secrets.FileScan;
import dev.repomem.secrets.Verdict;
import dev.repomem.store.Card;
import dev.repomem.store.EntryFile;
import dev.repomem.store.KeptRemotes;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import dev.repomem.system.Digest;
import dev.repomem.system.OneLine;
import dev.repomem.system.Plural;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gate for CI: finds what is wrong with the project's entry files, whoever wrote them. */
public final class Inspection {
    private final Store store;
    private final Library library;
    private final List<Card> cards;
    private final List<Flaw> flaws = new ArrayList<>();
    private @Nullable Verdict verdict;

    /** Whether the remotes are asked, or taken to be private because CI has no way to ask. */
    public enum Privacy {
        ASKED,
        ASSUMED
    }

    /** The flaws by path and line, and how many files were looked at. */
    public record Report(int files, List<Flaw> flaws) {
        public int errors() {
            return (int) flaws.stream().filter(flaw -> flaw.rule().isError()).count();
        }

        public String totals() {
            int warnings = flaws.size() - errors();
            return Plural.of(files, "file") + " checked, " + Plural.of(errors(), "error")
                    + (warnings == 0 ? "" : ", " + Plural.of(warnings, "warning")) + ".";
        }
    }

    private Inspection(Memory memory) throws IOException {
        memory.place().requireProject();
        this.store = memory.projectStore();
        this.library = memory.exactLibrary();
        this.cards = library.cards().stream()
                .filter(card -> card.scope() == Scope.PROJECT)
                .sorted(Comparator.comparing(Card::path))
                .toList();
    }

    /** With a base, also names the entries that the changes since then have made stale. */
    public static Report of(Memory memory, Privacy privacy, Optional<String> base) throws IOException {
        Inspection inspection = new Inspection(memory);
        if (privacy == Privacy.ASSUMED) {
            inspection.verdict = new Verdict(true, "the repository is assumed to be private", List.of());
        }
        if (base.isPresent()) {
            inspection.findStale(base.get());
        }
        Report report = inspection.run();
        if (privacy == Privacy.ASKED) {
            inspection.recordSafeRemotes();
        }
        return report;
    }

    private Report run() throws IOException {
        List<Problem> problems = store.contents().problems();
        for (Problem problem : problems) {
            flaws.add(new Flaw(problem.path(), problem.line(), Flaw.Rule.UNREADABLE, problem.cause(), ""));
            findCredentials(problem.path());
        }
        Map<String, Card> byId = new HashMap<>();
        for (Card card : cards) {
            Card twin = byId.putIfAbsent(card.id(), card);
            if (twin != null) {
                add(card, Flaw.Rule.DUPLICATE_ID, "has the same id as " + twin.path());
            }
            if (card.conflicted()) {
                add(card, Flaw.Rule.CONFLICT, "holds conflict markers; an update settles it");
            }
            findCredentials(card.path());
            store.read(card).filter(EntryFile::isReadable).map(TextFlaws::of).ifPresent(flaws::addAll);
        }
        findDangling(byId.keySet());
        findNearDuplicates();
        flaws.removeIf(flaw -> !flaw.fingerprint().isEmpty() && isAccepted(flaw.fingerprint()));
        flaws.sort(Comparator.comparing(Flaw::path).thenComparingInt(Flaw::line));
        return new Report(cards.size() + problems.size(), List.copyOf(flaws));
    }

    private void findCredentials(String path) {
        Optional<FileScan> scan = store.scan(path);
        for (FileScan.Sighting sighting : scan.map(FileScan::sightings).orElse(List.of())) {
            boolean marked = scan.orElseThrow().isMarked();
            if (!isAccepted(sighting.fingerprint()) && !(marked && verdict().isPrivate())) {
                String why = marked ? ", and " + verdict().reason() : " that repomem did not let in";
                flaws.add(new Flaw(
                        path,
                        sighting.line(),
                        Flaw.Rule.CREDENTIAL,
                        "holds a credential (" + sighting.kind() + ")" + why,
                        sighting.fingerprint()));
            }
        }
    }

    private void findDangling(Set<String> ids) {
        for (Card card : cards) {
            for (String id : card.supersedes()) {
                if (!ids.contains(id)) {
                    add(
                            card,
                            Flaw.Rule.DANGLING_SUPERSEDES,
                            "supersedes " + OneLine.of(id, 60) + ", which no entry has as its id");
                }
            }
        }
    }

    private void findNearDuplicates() throws IOException {
        for (NearDuplicates.Pair<Card> pair : NearDuplicates.among(cards, library, store)) {
            flaws.add(new Flaw(
                    pair.later().path(),
                    0,
                    Flaw.Rule.NEAR_DUPLICATE,
                    "shares " + pair.percent() + "% of its words with "
                            + pair.earlier().path(),
                    Digest.of(pair.earlier().id() + "\n" + pair.later().id())));
        }
    }

    private void findStale(String revision) throws IOException {
        try (Base base = new Base(store.git().orElseThrow(), revision)) {
            BranchDrift branch = new BranchDrift(base, library, store.layout().root());
            for (Card card : cards) {
                for (Drift drift : branch.of(card)) {
                    add(
                            card,
                            Flaw.Rule.STALE,
                            OneLine.of(card.id(), 60) + " (\"" + card.headline() + "\") is stale: " + drift.describe());
                }
            }
        }
    }

    private void add(Card card, Flaw.Rule rule, String message) {
        flaws.add(new Flaw(card.path(), 0, rule, message, ""));
    }

    private boolean isAccepted(String fingerprint) {
        return store.settings().acceptedFindings().contains(fingerprint);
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
