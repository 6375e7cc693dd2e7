package dev.repomem.cli;

import dev.repomem.entry.Scope;
import dev.repomem.memory.Memory;
import dev.repomem.recall.ChangeText;
import dev.repomem.store.Delivery;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "commit",
        description =
                "Commit the writes that could not be committed when they were made. Hand edits stay yours to commit.",
        footer = "  git rebase --continue && repomem commit")
final class CommitCommand extends MemoryCommand {
    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        List<String> done = new ArrayList<>();
        List<String> left = new ArrayList<>();
        memory.commit().forEach((scope, result) -> {
            String label = scope == Scope.PROJECT ? "" : "(" + scope.word() + ") ";
            if (!(result.delivery() instanceof Delivery.Unchanged)) {
                (result.delivery() instanceof Delivery.Committed ? done : left).add(label + ChangeText.of(result));
            }
            result.ignored().forEach(path -> left.add(label + "not committed: git ignores " + OneLine.of(path)));
            result.setAside().forEach(record -> left.add(label + ChangeText.overtaken(record)));
        });
        if (done.isEmpty() && left.isEmpty()) {
            done.add("Nothing to commit.");
        }
        done.forEach(invocation.out()::println);
        invocation.out().flush();
        left.forEach(invocation.err()::println);
        return left.isEmpty() ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }
}
