package dev.repomem.cli;

import dev.repomem.memory.ArchivedDocument;
import dev.repomem.memory.Change;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.recall.ChangeText;
import dev.repomem.store.Card;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.util.List;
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
        List<ArchivedDocument> documents = from == null
                ? ArchivedDocument.find(memory, id, invocation.environment().resolve("."))
                : List.of();
        if (documents.size() == 1) {
            ArchivedDocument document = documents.get(0);
            return report(restore(document), document.card().id(), memory, invocation);
        }
        if (!documents.isEmpty()) {
            return restoreFolder(documents, invocation);
        }
        Change change = new Chronicle(memory).restore(id, Optional.ofNullable(from));
        return report(ChangeText.of(change), change.pointer().id(), memory, invocation);
    }

    /** A document that is refused stops no other. */
    private int restoreFolder(List<ArchivedDocument> documents, Invocation invocation) throws IOException {
        if (json) {
            throw new UserError("--json prints one entry, and that folder has " + documents.size() + " documents")
                    .withHint("Leave it out, or name one document.");
        }
        int code = Dispatcher.SUCCESS;
        for (ArchivedDocument document : documents) {
            try {
                invocation.out().println(restore(document));
            } catch (UserError refused) {
                invocation.report(Failure.of(refused));
                code = Dispatcher.FAILURE;
            }
        }
        return code;
    }

    private static String restore(ArchivedDocument document) throws IOException {
        return document.restore() == ArchivedDocument.Outcome.WRITTEN
                ? "restored " + document.shownPath() + " (not committed; the archive keeps its copy)"
                : "already there, with the same text: " + document.shownPath();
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
