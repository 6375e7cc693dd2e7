package dev.repomem.cli;

import dev.repomem.memory.Chronicle;
import dev.repomem.memory.Comparison;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Version;
import dev.repomem.system.Plural;
import dev.repomem.system.Visible;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Show the entries added, changed, archived and removed, field by field.",
        footer = {"  repomem diff", "  repomem diff HEAD~3", "  repomem diff origin/main...HEAD --format markdown"})
final class DiffCommand extends MemoryCommand {
    @Parameters(
            paramLabel = "RANGE",
            arity = "0..1",
            description =
                    "A commit, A..B or A...B, as for git diff. By default, all since this branch left the default branch.")
    @Nullable
    String range;

    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    ColourOption colour = new ColourOption();

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        FormatOption.Style style = format.style(spec());
        ColourOption.Palette palette = colour.palette(spec(), invocation);
        Comparison comparison = new Chronicle(memory).diff(Optional.ofNullable(range));
        PrintStream out = invocation.out();
        if (style == FormatOption.Style.JSON) {
            Json.print(comparison.changes().stream().map(ChangeLines::json).toList(), out);
        } else if (style == FormatOption.Style.MARKDOWN) {
            out.print(DiffMarkdown.of(comparison.changes(), total(comparison)));
        } else {
            for (EntryChange change : comparison.changes()) {
                out.println(palette.bold(ChangeLines.title(change)));
                out.println(Visible.of(change.path()));
                ChangeLines.printDetails(change, palette, out);
                out.println();
            }
            out.println(total(comparison));
        }
        return Dispatcher.SUCCESS;
    }

    private static String total(Comparison comparison) {
        Map<EntryChange.Action, Integer> counts = new EnumMap<>(EntryChange.Action.class);
        comparison.changes().forEach(change -> counts.merge(change.action(), 1, Integer::sum));
        List<String> parts = new ArrayList<>();
        counts.forEach((action, count) ->
                parts.add((parts.isEmpty() ? Plural.of(count, "entry") : count) + " " + action.word()));
        String since = comparison
                .from()
                .map(commit -> " since " + commit.substring(0, Version.SHORT))
                .orElse("");
        return (parts.isEmpty() ? "No entry changed" : String.join(", ", parts)) + since + ".";
    }
}
