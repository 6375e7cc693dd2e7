package dev.repomem.cli;

import dev.repomem.memory.Found;
import dev.repomem.memory.Memory;
import dev.repomem.recall.Notices;
import dev.repomem.recall.Replies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find entries, best first.",
        footer = {
            "  repomem search 'webhook body is empty'",
            "  repomem search maximumPoolSize --kind solution --json",
            "  repomem search --since 7d",
            "  repomem search -- -Xmx"
        })
final class SearchCommand extends MemoryCommand {
    @Parameters(paramLabel = "QUERY", description = "Plain text, never syntax. Without it, the newest entries.")
    List<String> query = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "How many to show. Default: 10.")
    int limit;

    @Mixin
    final FilterOptions filters = new FilterOptions();

    @Option(names = "--json", description = "Print them in full, as a JSON array.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Found found = memory.search(arguments(Map.of("query", String.join(" ", query))));
        if (json) {
            ListCommand.printJson(
                    found.matches().stream().map(Found.Match::card).toList(), memory, found.library(), invocation);
        } else if (found.matches().isEmpty()) {
            invocation.err().println(Replies.NO_MATCH);
        } else {
            found.matches().forEach(match -> invocation.out().println(Replies.of(match, found.library())));
        }
        invocation.out().flush();
        found.remarks().forEach(invocation.err()::println);
        Notices.of(memory, found.library()).forEach(invocation.err()::println);
        return Dispatcher.SUCCESS;
    }
}
