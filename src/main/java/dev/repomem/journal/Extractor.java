package dev.repomem.journal;

import dev.repomem.entry.Entry;
import dev.repomem.entry.Kind;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.memory.Place;
import dev.repomem.memory.Places;
import dev.repomem.memory.Proposals;
import dev.repomem.settings.Extraction;
import dev.repomem.store.Card;
import dev.repomem.store.ExtractionQueue;
import dev.repomem.system.Causes;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns finished sessions into proposed entries. A hook only notes the session; another process does the asking. */
public final class Extractor {
    private Extractor() {}

    /** What one run did. Each failure left its session waiting. */
    public record Result(int sessions, int proposals, List<String> failures) {}

    /** Notes a finished session's record, if extraction is set up. */
    public static void enqueue(Memory memory, String recordId) throws IOException {
        if (memory.settings().extraction().isPresent()) {
            new ExtractionQueue(memory.place().requireProject()).add(recordId);
        }
    }

    /** Tells whether sessions wait in the project of a working directory. */
    public static boolean isDue(Environment environment) throws IOException {
        return new Places(environment).here() instanceof Place.Project project
                && !new ExtractionQueue(project.tree()).waiting().isEmpty();
    }

    /** Distils the waiting sessions, after any other process that is doing so. */
    public static Result run(Memory memory) throws IOException {
        Extraction settings = memory.settings()
                .extraction()
                .orElseThrow(
                        () -> new UserError("Extraction is not set up")
                                .withHint(
                                        "Set extraction_url, extraction_model and extraction_mission in ~/.repomem/config.yaml."));
        ExtractionQueue queue = new ExtractionQueue(memory.place().requireProject());
        Distiller distiller = new Distiller(settings);
        int sessions = 0;
        int proposals = 0;
        List<String> failures = new ArrayList<>();
        Closeable turn = queue.awaitTurn();
        try (turn) {
            for (String id : queue.waiting()) {
                Optional<Entry> record = recordOf(id, memory);
                try {
                    if (record.isPresent()) {
                        proposals += Proposals.add(memory, distiller.distil(record.get()));
                        sessions++;
                    }
                    queue.remove(id);
                } catch (IOException e) {
                    failures.add(Causes.of(e));
                    queue.noteFailure(id, Causes.of(e));
                }
            }
        }
        return new Result(sessions, proposals, failures);
    }

    private static Optional<Entry> recordOf(String id, Memory memory) throws IOException {
        Library library = memory.library();
        Optional<Card> card = library.cards().stream()
                .filter(one -> one.scope() == Scope.LOCAL
                        && one.kind() == Kind.SESSION
                        && one.id().equals(id))
                .findFirst();
        return card.isEmpty()
                ? Optional.empty()
                : memory.read(card.get(), library).map(Opened::entry);
    }
}
