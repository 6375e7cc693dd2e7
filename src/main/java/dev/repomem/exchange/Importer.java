package dev.repomem.exchange;

import dev.repomem.entry.Scope;
import dev.repomem.git.WorkTree;
import dev.repomem.memory.Arrival;
import dev.repomem.memory.Intake;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Place;
import dev.repomem.search.Progress;
import dev.repomem.secrets.Masks;
import dev.repomem.store.Transaction;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Imports files and folders into a memory. */
public final class Importer {
    private final Memory memory;
    private final Environment environment;

    /**
     * What to import, and where to.
     *
     * @param paths as the person typed them, with {@code -} for the input; none stands for the usual places
     * @param scope for the notes that are not personal
     * @param personal for those that are, and for exported entries that were local or global
     */
    public record Request(List<String> paths, Optional<Scope> scope, Optional<Scope> personal, Intake.Mode mode) {}

    /** What became of one note. Its file and place are single lines without credentials. */
    public record Item(String file, int line, Format format, Intake.Result result) {}

    public record Report(List<Item> items, List<Skip> skips, Map<Scope, Transaction.Receipt> receipts) {}

    public Importer(Memory memory, Environment environment) {
        this.memory = memory;
        this.environment = environment;
    }

    public Report run(Request request, InputStream input, Progress progress) throws IOException {
        Optional<WorkTree> tree =
                memory.place() instanceof Place.Project project ? Optional.of(project.tree()) : Optional.empty();
        Sources sources = new Sources(environment, tree.map(WorkTree::root));
        for (String path : request.paths().isEmpty() ? usualPlaces(tree) : request.paths()) {
            if (path.equals("-")) {
                sources.addStream(input);
            } else {
                sources.add(environment.resolve(path));
            }
        }
        Harvest harvest = sources.read(progress);
        List<Note> notes = harvest.notes();
        Intake.Report saved = Intake.save(
                memory, notes.stream().map(note -> arrival(note, request)).toList(), request.mode(), progress);
        List<Item> items = new ArrayList<>();
        Map<String, String> files = new HashMap<>();
        for (int i = 0; i < notes.size(); i++) {
            Note note = notes.get(i);
            Intake.Result result = saved.results().get(i);
            if (result.fate() == Intake.Fate.REFUSED) {
                harvest.skip(note.source(), note.line(), result.detail());
            } else {
                String file = files.computeIfAbsent(note.source().shown(), shown -> OneLine.of(Masks.hide(shown), 400));
                items.add(new Item(file, note.line(), note.format(), result));
            }
        }
        return new Report(items, harvest.skips(), saved.receipts());
    }

    private List<String> usualPlaces(Optional<WorkTree> tree) throws IOException {
        List<Path> places = tree.isEmpty() ? List.of() : UsualPlaces.of(tree.get(), environment);
        if (places.isEmpty()) {
            throw new UserError(
                            tree.isEmpty()
                                    ? "There is no project here whose notes could be found"
                                    : "Found no notes of Claude Code, Cline or Serena on this project, and no LEARNINGS.md")
                    .withHint("Name the files or folders: repomem import PATH…");
        }
        return places.stream().map(Path::toString).toList();
    }

    private static Arrival arrival(Note note, Request request) {
        // --scope alone never takes a personal note to the team.
        Optional<Scope> chosen = note.scope() == Scope.PROJECT
                ? request.scope()
                : request.personal().or(() -> request.scope().filter(scope -> scope != Scope.PROJECT));
        return new Arrival(note.entry(), note.tags(), chosen.orElse(note.scope()), chosen.isPresent(), note.exported());
    }
}
