package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.ChangeText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "update",
        description = "Change the given fields of an entry. An empty value clears one.",
        footer = {
            "  repomem update k3x9 'Run migrations, then seed' --tags db,setup",
            "  repomem update k3x9 --status archived",
            "  repomem update k3x9 --scope global --why ''"
        })
final class UpdateCommand extends MemoryCommand {
    @Parameters(index = "0", paramLabel = "ID", description = GetCommand.ID_HELP)
    String id = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "CONTENT", description = ContentOptions.HELP)
    @Nullable
    String text;

    @Mixin
    final ContentOptions content = new ContentOptions();

    @Mixin
    final FieldOptions fields = new FieldOptions();

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            completionCandidates = Choices.Statuses.class,
            description = "${COMPLETION-CANDIDATES}.")
    @Nullable
    String status;

    @Option(
            names = "--pinned",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "false",
            description = "Put it first in the index, or with =false no longer.")
    boolean pinned;

    @Option(names = "--confirm", description = "It is still true: anchor its files to today's code.")
    boolean confirm;

    @Option(
            names = {"--if-version", "--if_version"},
            paramLabel = "VERSION",
            description = "Refuse if it has changed since `get` showed this version.")
    @Nullable
    String ifVersion;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Map<String, String> more = new HashMap<>(Map.of("id", id));
        Optional<String> given = content.given(text, spec());
        if (given.isPresent()) {
            more.put("content", ContentOptions.read(given.get(), invocation));
        }
        invocation.out().println(ChangeText.of(memory.update(arguments(more))));
        return Dispatcher.SUCCESS;
    }
}
