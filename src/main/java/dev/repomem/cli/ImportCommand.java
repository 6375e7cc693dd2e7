package dev.repomem.cli;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Scope;
import dev.repomem.exchange.ImportText;
import dev.repomem.exchange.Importer;
import dev.repomem.memory.Intake;
import dev.repomem.memory.Memory;
import dev.repomem.recall.ChangeText;
import dev.repomem.store.Delivery;
import dev.repomem.store.Transaction;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Import the notes of other tools, folders of Markdown, or an export.",
        footer = {
            "  repomem import --dry-run",
            "  repomem import LEARNINGS.md memory-bank/",
            "  repomem import --scope global ~/notes"
        })
final class ImportCommand extends MemoryCommand {
    @Parameters(
            paramLabel = "PATH",
            description =
                    "Files or folders, or - for stdin. Without any: this project's Claude Code memory, and other tools' usual places.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = "List what would be imported, and write nothing.")
    boolean dryRun;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            description = "Where notes go: ${COMPLETION-CANDIDATES}. The default is project.")
    @Nullable
    String scope;

    @Option(
            names = "--personal",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            description = "Where personal notes go. The default is local.")
    @Nullable
    String personal;

    @Option(
            names = "--update",
            description = "Give entries that were imported before the text that their source has now.")
    boolean update;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Importer.Request request =
                new Importer.Request(paths, parse(scope), parse(personal), new Intake.Mode(dryRun, update));
        Importer.Report report;
        try (ProgressBar bar = new ProgressBar(invocation)) {
            report = new Importer(memory, invocation.environment()).run(request, invocation.in(), bar);
        }
        PrintStream out = invocation.out();
        ImportText.of(report, dryRun).forEach(out::println);
        for (Transaction.Receipt receipt : report.receipts().values()) {
            out.println(ChangeText.of(receipt.delivery()));
            if (receipt.earlier().delivery() instanceof Delivery.Committed) {
                out.println(ChangeText.of(receipt.earlier()));
            }
            receipt.earlier().setAside().forEach(record -> out.println(ChangeText.overtaken(record)));
        }
        if (report.items().isEmpty()) {
            throw new UserError("Found nothing to import").withHint("Each skipped file is listed with its reason.");
        }
        return Dispatcher.SUCCESS;
    }

    private static Optional<Scope> parse(@Nullable String word) {
        return Optional.ofNullable(word).map(given -> Keyword.parse(Scope.class, given));
    }
}
