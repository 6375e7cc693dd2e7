package dev.repomem.cli;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Memory;
import dev.repomem.recall.ChangeText;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "write",
        description = "Save an entry, and commit it.",
        footer = {
            "  repomem write 'Run migrations before seeding' --kind workflow --tags db",
            "  repomem write 'The API is versioned by path' --layer lite",
            "  repomem write --summary 'How to release' --scope local < notes.md"
        })
final class WriteCommand extends MemoryCommand {
    @Mixin
    final ContentOptions content = new ContentOptions();

    @Mixin
    final FieldOptions fields = new FieldOptions();

    @Parameters(arity = "0..1", paramLabel = "CONTENT", description = ContentOptions.HELP + " Default: stdin.")
    @Nullable
    String text;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        String given = content.given(text, spec()).orElse("-");
        Arguments arguments = arguments(Map.of("content", ContentOptions.read(given, invocation)));
        invocation.out().println(ChangeText.of(memory.write(arguments)));
        return Dispatcher.SUCCESS;
    }
}
