package dev.repomem.cli;

import dev.repomem.memory.Arguments;
import dev.repomem.memory.Found;
import dev.repomem.memory.Memory;
import dev.repomem.memory.WideSearch;
import dev.repomem.recall.Notices;
import dev.repomem.recall.RemedyText;
import dev.repomem.recall.Replies;
import dev.repomem.recall.WideText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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
            "  repomem search 'connection reset' --project '*'",
            "  repomem search -- -Xmx"
        })
final class SearchCommand extends MemoryCommand {
    @Parameters(paramLabel = "QUERY", description = "Plain text, never syntax. Without it, the newest entries.")
    List<String> query = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "How many to show. Default: 10.")
    int limit;

    @Option(
            names = "--project",
            paramLabel = "NAME",
            description = "Another project's name or path, or '*' for all that are known.")
    @Nullable
    String project;

    @Mixin
    final FilterOptions filters = new FilterOptions();

    @Option(names = "--json", description = "Print them in full, as a JSON array.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Arguments arguments = arguments(Map.of("query", String.join(" ", query)));
        if (coversEveryProject()) {
            print(WideSearch.of(memory, arguments), invocation);
            return Dispatcher.SUCCESS;
        }
        Found found = memory.search(arguments);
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

    @Override
    Optional<String> otherProject() {
        return coversEveryProject() ? Optional.empty() : Optional.ofNullable(project);
    }

    private boolean coversEveryProject() {
        return WideSearch.EVERY_PROJECT.equals(project);
    }

    private void print(WideSearch.Answer answer, Invocation invocation) throws IOException {
        if (json) {
            Json.print(answer.hits().stream().map(SearchCommand::fields).toList(), invocation.out());
        } else if (answer.hits().isEmpty()) {
            invocation.err().println(Replies.NO_MATCH);
        } else {
            answer.hits().forEach(hit -> invocation.out().println(WideText.of(hit)));
        }
        invocation.out().flush();
        if (!json) {
            invocation
                    .err()
                    .println(WideText.summary(
                            answer,
                            (id, name) ->
                                    "repomem get " + RemedyText.word(id) + " --project " + RemedyText.word(name)));
        }
        answer.remarks().forEach(invocation.err()::println);
    }

    private static Map<String, Object> fields(WideSearch.Hit hit) {
        Map<String, Object> fields = new LinkedHashMap<>(hit.entry().fields());
        hit.project().ifPresent(name -> fields.put("project", name));
        return fields;
    }
}
