package dev.repomem.benchmark;

import dev.repomem.benchmark.Measurements.Summary;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Times the hooks that run many times in a session, in one clone whose server runs and one that has none. */
final class HookSpeed {
    private static final int GUARDRAILS = 50;
    private static final int WARM_UPS = 3;
    private static final String HARMLESS = "cd web && npm run build 2>&1 | tail -20";

    private final Workspace workspace;
    private final Repomem repomem;
    private final boolean byMeaning;
    private final List<Row> rows = new ArrayList<>();

    private interface Step {
        Answer take(Note note) throws IOException;
    }

    private record Row(String title, Step step, List<Double> millis) {
        double median() {
            return Summary.of(millis).median();
        }
    }

    HookSpeed(Workspace workspace, Repomem repomem, boolean byMeaning) {
        this.workspace = workspace;
        this.repomem = repomem;
        this.byMeaning = byMeaning;
    }

    /** Returns the tables for a store of this many notes, and the guardrails. */
    String measure(Peers peers, int size, int rounds) throws IOException, InterruptedException {
        Origin origin = Origin.ofNotes(workspace, size);
        HookCalls served = guarded(origin);
        HookCalls alone = guarded(origin);
        Mulch mulch = peers.mulch(size);

        Row jvm = row("Empty JVM", note -> repomem.emptyJvm(alone.server()));
        Row search = row("`mulch search`", mulch::find);
        Row command =
                row("Before a command", note -> alone.beforeCommand(HARMLESS).notSaying("guardrail"));
        Row denial = row(
                "Before a command that is denied",
                note -> alone.beforeCommand("cd api && tool7 wipe --all").saying("Stopped"));
        Row withServer = row("Prompt, with a server", note -> prompt(served, note));
        Row without = row("Prompt, without a server", note -> prompt(alone, note));
        row("Before a command, with its cache deleted", note -> {
            Files.deleteIfExists(alone.project().resolve(".git/repomem/cache/triggers"));
            return alone.beforeCommand(HARMLESS).notSaying("guardrail");
        });
        row(
                "After reading a file without entries",
                note -> alone.afterRead("README.md").notSaying("Notes"));
        row(
                "After reading a file with entries, with a server",
                note -> served.afterRead(anchored(size)).saying("Notes"));
        row(
                "After a failure, with a server",
                note -> served.afterFailure("make", "Error: " + note.summary()).saying(note.summary()));

        try (Connection connection = served.startServer()) {
            served.server().find(connection, Notes.at(0));
            workspace.settle();
            play(size, rounds);
        }

        String entries = String.format(Locale.ROOT, "%,d entries", size);
        Table targets = new Table(
                "Hook targets at " + entries,
                "Medians, with " + GUARDRAILS + " guardrails in the store.",
                List.of("Hook", "repomem", "Against", "Ratio", "At most", "Holds"));
        target(targets, command, jvm, 2.5);
        target(targets, denial, jvm, 2.5);
        target(targets, withServer, jvm, 3);
        target(targets, without, search, 1);
        Table all = new Table("Hooks at " + entries, "Whole processes, ms.", List.of("Run", "Median", "p95"));
        for (Row row : rows) {
            all.add(List.of(
                    row.title(),
                    whole(row.median()),
                    whole(Summary.of(row.millis()).p95())));
        }
        return targets.markdown() + all.markdown();
    }

    private void play(int size, int rounds) throws IOException {
        Workspace.progress("hooks, " + rounds + " rounds");
        Random random = new Random(1);
        List<Row> order = new ArrayList<>(rows);
        for (int round = -WARM_UPS; round < rounds; round++) {
            Note note = Notes.at(random.nextInt(size));
            Collections.shuffle(order, random);
            for (Row row : order) {
                double millis = row.step().take(note).millis();
                if (round >= 0) {
                    row.millis().add(millis);
                }
            }
        }
    }

    private HookCalls guarded(Origin origin) throws IOException {
        Server server = repomem.indexed(Tool.HYBRID, origin);
        HookCalls calls = new HookCalls(server);
        Path folder = Files.createDirectory(calls.project().resolve(".memory/entries/guardrails"));
        for (int i = 0; i < GUARDRAILS; i++) {
            Files.writeString(folder.resolve("guard" + i + ".yaml"), """
                    summary: Never wipe the data of tool%1$d
                    kind: guardrail
                    severity: critical
                    content: It has no backup. Export it first, and ask whoever is on call.
                    on_commands: [tool%1$d wipe*, tool%1$d * --force*]
                    on_paths: [data/tool%1$d/]
                    """.formatted(i));
        }
        Workspace.run(server.environment(), List.of(server.command().get(0), "index"));
        return calls;
    }

    private static Answer prompt(HookCalls calls, Note note) throws IOException {
        return calls.prompt(note.summary() + " " + note.query()).saying(note.summary());
    }

    private static String anchored(int size) {
        return IntStream.range(0, size)
                .mapToObj(Notes::at)
                .filter(note -> !note.files().isEmpty())
                .findFirst()
                .orElseThrow(() -> new UserError("No note in so small a store is about a file"))
                .files()
                .get(0);
    }

    private Row row(String title, Step step) {
        Row row = new Row(title, step, new ArrayList<>());
        rows.add(row);
        return row;
    }

    private void target(Table table, Row ours, Row other, double limit) {
        double ratio = ours.median() / other.median();
        table.add(List.of(
                ours.title(),
                whole(ours.median()) + " ms",
                other.title() + ": " + whole(other.median()) + " ms",
                String.format(Locale.ROOT, "%.2f", ratio),
                String.valueOf(limit),
                Table.verdict(byMeaning, ratio <= limit)));
    }

    private static String whole(double millis) {
        return String.format(Locale.ROOT, "%,.0f", millis);
    }
}
