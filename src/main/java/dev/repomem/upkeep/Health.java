package dev.repomem.upkeep;

import dev.repomem.entry.Scope;
import dev.repomem.git.Git;
import dev.repomem.git.SparseCheckout;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.secrets.Masks;
import dev.repomem.secrets.Verdict;
import dev.repomem.settings.Semantic;
import dev.repomem.store.Backlog;
import dev.repomem.store.Card;
import dev.repomem.store.ExtractionQueue;
import dev.repomem.store.Layout;
import dev.repomem.store.Problem;
import dev.repomem.store.Store;
import dev.repomem.system.Plural;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks the memory over for what a person has to mend. */
public final class Health {
    private Health() {}

    public static List<Check> of(Memory memory) throws IOException {
        List<Check> checks = new ArrayList<>();
        if (memory.place() instanceof Place.Outside outside) {
            checks.add(Check.warning(outside.why(), "Only the global scope works here."));
        }
        memory.stores().stream()
                .flatMap(store -> store.settings().problems().stream())
                .distinct()
                .forEach(problem -> checks.add(Check.warning(problem, "Mend the setting, or remove it.")));
        try {
            checks.addAll(entries(memory.library()));
            checks.addAll(credentials(memory));
        } catch (UserError e) {
            checks.add(Check.failed(e.problem(), e.hint().orElse("")));
        }
        checks.add(model(memory));
        extraction(memory).ifPresent(checks::add);
        for (Store store : memory.stores()) {
            checks.addAll(backlog(store));
            sparseness(store).ifPresent(checks::add);
        }
        return checks;
    }

    private static List<Check> entries(Library library) {
        List<Check> checks = new ArrayList<>();
        checks.add(Check.ok(Plural.of(library.cards().size(), "entry") + " can be read"));
        for (Problem problem : library.problems()) {
            checks.add(Check.failed("Cannot read " + problem.describe(), "Mend the file by hand, or remove it."));
        }
        Map<String, Card> byId = new HashMap<>();
        for (Card card : library.cards()) {
            Card twin = byId.putIfAbsent(card.id(), card);
            if (twin != null) {
                checks.add(Check.warning(
                        Masks.hide(card.path()) + " has the same id as " + Masks.hide(twin.path()),
                        "Give one of them another id, or remove it."));
            }
            if (library.isDisputed(card)) {
                checks.add(Check.warning(
                        Masks.hide(card.path()) + " is disputed",
                        "`repomem get` shows why, and `repomem update` settles it."));
            }
        }
        return checks;
    }

    private static Check model(Memory memory) {
        Semantic semantic = memory.settings().semantic();
        if (semantic instanceof Semantic.Off) {
            return Check.ok("Search goes by keywords only, since semantic is off");
        }
        boolean bundled = semantic instanceof Semantic.Bundled;
        String mend = bundled
                ? "Check that ~/.repomem/cache can be written and may hold programs"
                : "Check the embeddings_ settings";
        return memory.modelProblem()
                .map(problem -> Check.warning(
                        "Search goes by keywords only, because " + problem, mend + ", or set `semantic: off`."))
                .orElse(Check.ok("Search by meaning works, with " + (bundled ? "the bundled model" : semantic)));
    }

    private static Optional<Check> extraction(Memory memory) throws IOException {
        return memory.place() instanceof Place.Project project
                        && memory.settings().extraction().isPresent()
                ? new ExtractionQueue(project.tree())
                        .lastFailure()
                        .map(cause ->
                                Check.warning(cause, "Check the extraction_ settings, then run `repomem extract`."))
                : Optional.empty();
    }

    private static List<Check> credentials(Memory memory) throws IOException {
        List<Check> checks = new ArrayList<>();
        Library library = memory.library();
        for (String warning : memory.remoteWarnings(library)) {
            checks.add(Check.warning(warning, "`repomem check` asks again, and ends this warning if all are private."));
        }
        for (Store store : memory.stores()) {
            Scope scope = store.layout().scope();
            if (scope != Scope.LOCAL && library.hasCredentials(scope)) {
                Verdict verdict = store.verdict();
                String finding = "The " + scope.word() + " memory holds credentials, and " + verdict.reason();
                checks.add(
                        verdict.isPrivate()
                                ? Check.ok(finding)
                                : Check.warning(
                                        finding,
                                        "`repomem list` marks them. Rotate any that has been pushed where others can read it."));
            }
        }
        return checks;
    }

    private static Optional<Check> sparseness(Store store) {
        Optional<Git> git = store.git();
        try {
            long hidden = git.isEmpty() ? 0 : SparseCheckout.leftOut(git.get(), Layout.ENTRIES);
            return hidden == 0
                    ? Optional.empty()
                    : Optional.of(Check.warning(
                            "The sparse checkout leaves out " + Plural.of(hidden, "entry") + ", which no agent sees",
                            "Run: git sparse-checkout add " + Layout.MEMORY_FOLDER));
        } catch (IOException e) {
            // Whether git works is a check of its own.
            return Optional.empty();
        }
    }

    private static List<Check> backlog(Store store) throws IOException {
        List<Check> checks = new ArrayList<>();
        Backlog backlog = store.backlog();
        if (backlog.pending() > 0) {
            checks.add(Check.warning(
                    "Not committed yet: " + Plural.of(backlog.pending(), "write") + " to the "
                            + store.layout().scope().word() + " scope",
                    "Run `repomem commit`."));
        }
        for (Path record : backlog.stranded()) {
            checks.add(Check.warning(
                    "A write was undone or overtaken before its commit; its text is in " + record,
                    "To keep it, find it with `repomem log --vanished` or `repomem log ID`, and run `repomem restore`."
                            + " Then delete that file, if it is still there."));
        }
        return checks;
    }
}
