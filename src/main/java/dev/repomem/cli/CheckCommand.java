package dev.repomem.cli;

import dev.repomem.memory.Memory;
import dev.repomem.upkeep.Flaw;
import dev.repomem.upkeep.Inspection;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Fail on entry files that must not be merged, and warn of those that need a second look.",
        footer = {"  repomem check", "  repomem check --base main --assume-private --format markdown"})
final class CheckCommand extends MemoryCommand {
    @Option(
            names = "--base",
            paramLabel = "REV",
            description = "Also name the entries that this branch's changes since REV made stale.")
    @Nullable
    String base;

    @Option(names = "--assume-private", description = "Pass marked credentials without asking the remotes, as in CI.")
    boolean assumePrivate;

    @Mixin
    FormatOption format = new FormatOption();

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        FormatOption.Style style = format.style(spec());
        Inspection.Report report = Inspection.of(
                memory,
                assumePrivate ? Inspection.Privacy.ASSUMED : Inspection.Privacy.ASKED,
                Optional.ofNullable(base));
        PrintStream out = invocation.out();
        switch (style) {
            case JSON ->
                Json.print(report.flaws().stream().map(CheckCommand::asJson).toList(), out);
            case MARKDOWN -> out.print(CheckMarkdown.of(report));
            case TEXT -> {
                report.flaws().forEach(flaw -> out.println(flaw.describe()));
                out.println(report.totals());
            }
        }
        out.flush();
        report.flaws().stream()
                .map(flaw -> hint(flaw.rule()))
                .filter(hint -> !hint.isEmpty())
                .distinct()
                .forEach(hint -> invocation.err().println("hint: " + hint));
        if (report.flaws().stream().anyMatch(flaw -> !flaw.fingerprint().isEmpty())) {
            invocation
                    .err()
                    .println(
                            "hint: For a false alarm, add its fingerprint to accepted_findings in .memory/config.yaml.");
        }
        return report.errors() == 0 ? Dispatcher.SUCCESS : Dispatcher.FAILURE;
    }

    private static Map<Object, Object> asJson(Flaw flaw) {
        return Json.object(
                "level",
                flaw.rule().level(),
                "rule",
                flaw.rule().word(),
                "path",
                flaw.path(),
                "line",
                flaw.line(),
                "message",
                flaw.message(),
                "fingerprint",
                flaw.fingerprint());
    }

    private static String hint(Flaw.Rule rule) {
        return switch (rule) {
            case CREDENTIAL -> "Remove each credential, and rotate it if it was ever pushed.";
            case DUPLICATE_ID -> "Delete one of two files with the same id, or give it another.";
            case INVISIBLE -> "Remove the invisible characters: an agent reads what a reviewer cannot see.";
            case NEAR_DUPLICATE -> "Keep one of two near-duplicates with: repomem update ID --supersedes OTHER";
            case STALE -> "Correct or archive a stale entry. If it still holds: repomem update ID --confirm";
            default -> "";
        };
    }
}
