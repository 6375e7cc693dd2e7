package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.recall.EntryText;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "get",
        description = "Show an entry in full.",
        footer = {"  repomem get k3x9qd2m", "  repomem get k3x9 --json"})
final class GetCommand extends MemoryCommand {
    static final String ID_HELP = "The entry's id, or at least its first four characters.";

    @Parameters(paramLabel = "ID", description = ID_HELP)
    String id = "";

    @Option(names = "--project", paramLabel = "NAME", description = "Another project's name or path.")
    @Nullable
    String project;

    @Option(names = "--json", description = "Print it as a JSON object.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Opened opened = memory.get(arguments(Map.of("id", id)));
        if (json) {
            Json.print(opened.fields(), invocation.out());
        } else {
            // A pulled entry must not steer the terminal. --json has the exact text.
            invocation.out().print(EntryText.of(opened, memory.now()).replaceAll("[\\p{Cc}&&[^\n\t]]", "\uFFFD"));
        }
        return Dispatcher.SUCCESS;
    }

    @Override
    Optional<String> otherProject() {
        return Optional.ofNullable(project);
    }
}
