package dev.repomem.cli;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Scope;
import dev.repomem.exchange.Exporter;
import dev.repomem.memory.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
        name = "export",
        description = "Export the entries, without credentials, as JSON Lines or a Markdown tree.",
        footer = {"  repomem export > memory.jsonl", "  repomem export --format markdown --output docs/memory"})
final class ExportCommand extends MemoryCommand {
    enum Shape implements Keyword {
        JSONL,
        MARKDOWN
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            completionCandidates = Shapes.class,
            description = "jsonl (the default) or markdown.")
    String format = Shape.JSONL.word();

    @Option(
            names = {"--output", "-o"},
            paramLabel = "PATH",
            description = "The file for JSON Lines, in place of stdout; the folder for Markdown.")
    @Nullable
    String output;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE,…",
            split = ",",
            completionCandidates = Choices.Scopes.class,
            description = "Only these of ${COMPLETION-CANDIDATES}. The default is all, or for Markdown the project.")
    List<String> scopes = new ArrayList<>();

    static final class Shapes extends Choices {
        Shapes() {
            super(Shape.class);
        }
    }

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        boolean tree = format.equalsIgnoreCase("markdown");
        if (!tree && !format.equalsIgnoreCase("jsonl")) {
            throw new ParameterException(spec().commandLine(), "--format must be jsonl or markdown");
        }
        Optional<Path> target =
                Optional.ofNullable(output).filter(path -> !path.equals("-")).map(invocation.environment()::resolve);
        if (tree && target.isEmpty()) {
            throw new ParameterException(spec().commandLine(), "A Markdown tree needs a folder: --output DIR");
        }
        Set<Scope> wanted = EnumSet.noneOf(Scope.class);
        scopes.forEach(word -> wanted.add(Keyword.parse(Scope.class, word)));
        if (wanted.isEmpty()) {
            wanted.addAll(tree ? Set.of(Scope.PROJECT) : EnumSet.allOf(Scope.class));
        }

        Exporter exporter = new Exporter(memory, wanted);
        if (tree) {
            exporter.writeTree(target.orElseThrow());
        } else if (target.isPresent()) {
            exporter.writeLines(target.get());
        } else {
            exporter.writeLines(invocation.out());
        }
        invocation.err().println(exporter.describe());
        exporter.problems().forEach(problem -> invocation.err().println("Left out " + problem.describe()));
        return exporter.problems().isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }
}
