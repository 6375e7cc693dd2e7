package dev.repomem.cli;

import dev.repomem.memory.ArchivedDocument;
import dev.repomem.memory.Change;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.recall.ChangeText;
import dev.repomem.store.Card;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Bring back a deleted or vanished entry, an earlier version, or an archived document.",
        footer = {
            "  repomem restore k3x9qd2m",
            "  repomem restore k3x9qd2m --from 4f1c2ab",
            "  repomem restore k3x9 --from main~3",
            "  repomem restore docs/tasks/login.md"
        })
final class RestoreCommand extends MemoryCommand {
    @Parameters(paramLabel = "ID", description = GetCommand.ID_HELP)
    String id = "";

    @Option(
            names = "--from",
            paramLabel = "VERSION",
            description = "The first word of a version in `repomem log ID`, or any commit or branch.")
    @Nullable
    String from;

    @Option(names = "--json", description = "Print the restored entry as a JSON object.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Optional<ArchivedDocument> document = from == null ? ArchivedDocument.find(memory, id) : Optional.empty();
        if (document.isPresent()) {
            String path = document.get().shownPath();
            String outcome = document.get().restore() == ArchivedDocument.Outcome.WRITTEN
                    ? "restored " + path + "\nnot committed: the file is yours to commit. The archive keeps its copy."
                    : "already there, with the same text: " + path;
            return report(outcome, document.get().card().id(), memory, invocation);
        }
        Change change = new Chronicle(memory).restore(id, Optional.ofNullable(from));
        return report(ChangeText.of(change), change.pointer().id(), memory, invocation);
    }

    private int report(String outcome, String restored, Memory memory, Invocation invocation) throws IOException {
        if (!json) {
            invocation.out().println(outcome);
            return Dispatcher.SUCCESS;
        }
        invocation.err().println(outcome);
        Library library = memory.library();
        for (Card card : library.cards()) {
            Optional<Opened> opened = card.id().equals(restored) ? memory.read(card, library) : Optional.empty();
            if (opened.isPresent()) {
                Json.print(opened.get().fields(), invocation.out());
                break;
            }
        }
        return Dispatcher.SUCCESS;
    }
}
