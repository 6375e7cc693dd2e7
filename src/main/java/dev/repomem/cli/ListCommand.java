package dev.repomem.cli;

import dev.repomem.memory.Library;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Opened;
import dev.repomem.recall.LiteIndex;
import dev.repomem.recall.Notices;
import dev.repomem.store.Card;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "List entries, in the order of the lite index.",
        footer = {"  repomem list --tag deploy", "  repomem list --topics", "  repomem list --archived --json"})
final class ListCommand extends MemoryCommand {
    @Mixin
    final FilterOptions filters = new FilterOptions();

    @Option(names = "--topics", description = "List their tags instead, with counts.")
    boolean topics;

    @Option(names = "--json", description = "Print them in full, as a JSON array.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Library library = memory.library();
        List<Card> cards = memory.select(arguments(Map.of()), library);
        if (topics) {
            printTopics(LiteIndex.topics(cards), invocation.out());
        } else if (json) {
            printJson(LiteIndex.ordered(cards, memory), memory, library, invocation);
        } else {
            LiteIndex.ordered(cards, memory)
                    .forEach(card ->
                            invocation.out().println(library.pointer(card).line()));
        }
        invocation.out().flush();
        if (cards.isEmpty() && !json) {
            invocation.err().println("No entries.");
        }
        Notices.of(memory, library).forEach(invocation.err()::println);
        return Dispatcher.SUCCESS;
    }

    static void printJson(List<Card> cards, Memory memory, Library library, Invocation invocation) throws IOException {
        List<Map<String, Object>> entries = new ArrayList<>();
        for (Card card : cards) {
            memory.read(card, library).map(Opened::fields).ifPresent(entries::add);
        }
        Json.print(entries, invocation.out());
    }

    private void printTopics(List<LiteIndex.Topic> all, PrintStream out) throws IOException {
        if (!json) {
            all.forEach(topic -> out.println(topic.shown()));
            return;
        }
        Json.print(
                all.stream()
                        .map(topic -> Json.object("tag", topic.tag(), "count", topic.count()))
                        .toList(),
                out);
    }
}
