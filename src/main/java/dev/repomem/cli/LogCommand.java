package dev.repomem.cli;

import dev.repomem.entry.Keyword;
import dev.repomem.entry.Scope;
import dev.repomem.memory.Chronicle;
import dev.repomem.memory.EntryChange;
import dev.repomem.memory.FieldChange;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Version;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "log",
        description = "Show who changed what, and when.",
        footer = {"  repomem log", "  repomem log k3x9qd2m", "  repomem log --deleted", "  repomem log --vanished"})
final class LogCommand extends MemoryCommand {
    private static final int USUAL_LIMIT = 30;
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Parameters(
            paramLabel = "ID",
            arity = "0..1",
            description = "Show each version of this entry, which may be deleted.")
    @Nullable
    String id;

    @Option(names = "--deleted", description = "List the deleted entries that can be restored.")
    boolean deleted;

    @Option(names = "--vanished", description = "List the entries that a reset, a clean or a lost branch erased.")
    boolean vanished;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            completionCandidates = Choices.Scopes.class,
            description = "Only this scope: ${COMPLETION-CANDIDATES}.")
    @Nullable
    String scope;

    @Option(
            names = {"--limit", "-n"},
            paramLabel = "N",
            description = "At most N changes. The plain log in text shows " + USUAL_LIMIT + ".")
    @Nullable
    Integer limit;

    @Option(names = "--json", description = "Print a JSON array.")
    boolean json;

    @Mixin
    ColourOption colour = new ColourOption();

    @Override
    int run(Memory memory, Invocation invocation) throws IOException {
        long lists =
                Stream.of(id != null, deleted, vanished).filter(given -> given).count();
        if (lists > 1) {
            throw new ParameterException(spec().commandLine(), "Give only one of ID, --deleted and --vanished");
        }
        if (limit != null && limit < 1) {
            throw new ParameterException(spec().commandLine(), "--limit must be 1 or more");
        }
        ColourOption.Palette palette = colour.palette(spec(), invocation);
        int most = Math.min(
                Objects.requireNonNullElse(limit, lists > 0 || json ? Integer.MAX_VALUE : USUAL_LIMIT),
                Integer.MAX_VALUE - 1);
        List<Version> found = find(new Chronicle(memory), most + 1);
        List<Version> shown = found.subList(0, Math.min(found.size(), most));
        if (json) {
            Json.print(shown.stream().map(LogCommand::json).toList(), invocation.out());
            return Dispatcher.SUCCESS;
        }
        for (Version version : shown) {
            print(version, palette, invocation.out());
        }
        invocation.out().flush();
        if (found.isEmpty()) {
            invocation
                    .err()
                    .println(
                            vanished ? "No entry has vanished." : deleted ? "No entry is deleted." : "No changes yet.");
        } else if (found.size() > most) {
            invocation.err().println("There are earlier changes: raise --limit to see them.");
        }
        return Dispatcher.SUCCESS;
    }

    private List<Version> find(Chronicle chronicle, int most) throws IOException {
        Optional<Scope> only = Optional.ofNullable(scope).map(word -> Keyword.parse(Scope.class, word));
        if (id == null && !deleted && !vanished) {
            return chronicle.recent(only, most);
        }
        List<Version> all = id != null ? chronicle.versions(id) : deleted ? chronicle.deleted() : chronicle.vanished();
        return all.stream()
                .filter(version -> only.isEmpty() || version.change().scope() == only.get())
                .toList();
    }

    private void print(Version version, ColourOption.Palette palette, PrintStream out) {
        EntryChange change = version.change();
        String line = headOf(version) + "  " + ChangeLines.title(change);
        if (id != null) {
            out.println(palette.bold(line));
            ChangeLines.printDetails(change, palette, out);
            out.println();
        } else if (change.action() == EntryChange.Action.CHANGED
                && !change.fields().isEmpty()) {
            String names = change.fields().stream().map(FieldChange::field).collect(Collectors.joining(", "));
            out.println(line + " (" + OneLine.of(names, 200) + ")");
        } else {
            out.println(line);
        }
    }

    private static String headOf(Version version) {
        Version.Origin origin = version.origin();
        String place = origin.source() == Version.Source.COMMIT
                ? origin.remark()
                : origin.source().place();
        String who = OneLine.of(origin.author(), 100) + (place.isEmpty() ? "" : " (" + place + ")");
        return Stream.of(version.reference(), origin.time().map(MINUTE::format).orElse(""), who.strip())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("  "));
    }

    private static Map<Object, Object> json(Version version) {
        Version.Origin origin = version.origin();
        Map<Object, Object> fields = Json.object(
                "source",
                origin.source().word(),
                "commit",
                origin.commit(),
                "author",
                origin.author(),
                "email",
                origin.email(),
                "date",
                origin.time().map(Instant::toString).orElse(""),
                "remark",
                origin.remark());
        fields.values().removeIf(""::equals);
        fields.putAll(ChangeLines.json(version.change()));
        return fields;
    }
}
