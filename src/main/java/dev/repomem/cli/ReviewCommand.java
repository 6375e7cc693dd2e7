package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.recall.RemedyText;
import dev.repomem.recall.ReviewReply;
import dev.repomem.upkeep.Remedy;
import dev.repomem.upkeep.Review;
import dev.repomem.upkeep.ReviewItem;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "review",
        description = "List what needs attention, each with the command that resolves it. Changes nothing.",
        footer = {"  repomem review", "  repomem review --json"})
final class ReviewCommand extends MemoryCommand {
    @Option(names = "--json", description = "Print the items as a JSON array.")
    boolean json;

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        Review review = Review.of(memory);
        if (json) {
            Json.print(review.items().stream().map(ReviewCommand::fields).toList(), invocation.out());
        } else {
            invocation.out().println(ReviewReply.headline(review));
            for (ReviewItem item : review.items()) {
                invocation.out().print("\n" + ReviewReply.of(item, RemedyText.command(item.remedy())));
            }
        }
        ReviewReply.notices(review, memory).forEach(invocation.err()::println);
        return Dispatcher.SUCCESS;
    }

    private static Map<Object, Object> fields(ReviewItem item) {
        Map<Object, Object> fields = Json.object(
                "concern", item.concern().word(),
                "reason", item.reason(),
                "entries",
                        item.entries().stream()
                                .map(entry -> Json.object(
                                        "id",
                                        entry.id(),
                                        "summary",
                                        entry.headline(),
                                        "tags",
                                        entry.tags(),
                                        "remarks",
                                        entry.remarks()))
                                .toList(),
                "text", item.text(),
                "proposal", item.proposal(),
                "action", action(item.remedy()),
                "command", RemedyText.command(item.remedy()),
                "otherwise", item.otherwise());
        fields.values().removeIf(""::equals);
        return fields;
    }

    private static Map<Object, Object> action(Remedy remedy) {
        if (remedy instanceof Remedy.Update update) {
            return Json.object("type", "update", "arguments", update.arguments());
        }
        if (remedy instanceof Remedy.Write write) {
            return Json.object("type", "write", "arguments", write.arguments());
        }
        if (remedy instanceof Remedy.Restore restore) {
            return Json.object("type", "restore", "arguments", Json.object("id", restore.id()));
        }
        Remedy.AddRule rule = (Remedy.AddRule) remedy;
        return Json.object(
                "type", "add_rule", "arguments", Json.object("file", rule.file().toString(), "line", rule.line()));
    }
}
