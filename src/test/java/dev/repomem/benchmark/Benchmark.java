package dev.repomem.benchmark;

import dev.repomem.search.Embedder;
import dev.repomem.search.PostgresIndexes;
import dev.repomem.system.UserError;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. The report goes to stdout, and progress to stderr. */
@Command(
        name = "bin/benchmark",
        sortOptions = false,
        description = {
            "Measures repomem beside three peers, and prints Markdown tables.",
            "Needs Linux and git. The peers need Node 22 and npm on the PATH and, to be installed, the network, a C++"
                    + " compiler, make and Python."
        },
        footer = {
            "%nExamples:",
            "  bin/benchmark --retrieval ../sets > figures.md",
            "  bin/benchmark --sizes 1000 --keyword-sizes --sections search,write --rounds 5"
        })
final class Benchmark implements Callable<Integer> {
    enum Section {
        START,
        HOOK,
        SEARCH,
        WRITE,
        CLONE,
        MOMENTS,
        RETRIEVAL,
        RECALL,
        BACKENDS,
        PARITY
    }

    private final Path checkout = Path.of(System.getProperty("repomem.root"));

    @Option(
            names = "--sizes",
            split = ",",
            arity = "0..1",
            paramLabel = "N",
            defaultValue = "1000,10000",
            description = "Entries in the stores of all tools (${DEFAULT-VALUE}). Targets apply to the largest.")
    private List<Integer> sizes;

    @Option(
            names = "--keyword-sizes",
            split = ",",
            arity = "0..1",
            paramLabel = "N",
            defaultValue = "100000",
            description = "Entries for repomem alone, with keywords only (${DEFAULT-VALUE}); none without a value.")
    private List<Integer> keywordSizes;

    @Option(
            names = "--sections",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Any of start, hook, search, write, clone, moments, retrieval and recall (all of these); or, under .ci/postgres, backends and parity.")
    private Set<Section> sections;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            defaultValue = "20",
            description = "Starts and hooks for each tool (${DEFAULT-VALUE}); the other counts scale with it.")
    private int rounds;

    @Option(
            names = "--retrieval",
            paramLabel = "DIR",
            description = "Scores each set in DIR: a folder with corpus.jsonl ({id, summary, content, tags}) and"
                    + " queries.jsonl ({query, relevant, kind}).")
    private Path retrievalSets;

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            description = "Where peers and stores are kept between runs (target/benchmark).")
    private Path cache;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    @SuppressWarnings("UnusedVariable") // Picocli acts on it.
    private boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof UserError error)) {
                        throw failure;
                    }
                    System.err.println("benchmark: " + error.problem());
                    error.hint().ifPresent(System.err::println);
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Set<Section> chosen =
                sections == null ? EnumSet.range(Section.START, Section.RECALL) : EnumSet.copyOf(sections);
        boolean backEnds = chosen.remove(Section.BACKENDS);
        boolean parity = chosen.remove(Section.PARITY);
        boolean scores = chosen.remove(Section.RETRIEVAL) && (retrievalSets != null || sections != null);
        boolean recalls = chosen.remove(Section.RECALL) && (retrievalSets != null || sections != null);
        boolean moments = chosen.remove(Section.MOMENTS) && !sizes.isEmpty();
        List<Integer> compared = chosen.isEmpty() ? List.of() : ascending(sizes);
        List<Integer> alone = chosen.isEmpty() ? List.of() : ascending(keywordSizes);
        checkOptions(scores || recalls || parity, compared, alone);
        if ((backEnds || parity) && !TestDatabase.isAvailable()) {
            throw new UserError("The sections backends and parity need PostgreSQL")
                    .withHint("Put .ci/postgres before the command.");
        }
        List<Path> sets = scores || recalls || parity ? Retrieval.setsIn(retrievalSets) : List.of();
        String loadBefore = Machine.load();

        try (Workspace workspace = Workspace.open(cache == null ? checkout.resolve("target/benchmark") : cache)) {
            Peers peers = compared.isEmpty() && !moments ? null : Peers.install(workspace);
            Repomem repomem = Repomem.install(checkout, workspace);
            boolean byMeaning = repomem.searchesByMeaning();
            System.out.println(Machine.describe(workspace, checkout));
            if (peers != null) {
                System.out.println(peers.describe());
            }
            if (!byMeaning) {
                System.out.println("\n**Search by meaning did not work: the hybrid figures are of keywords alone.**");
            }

            Measurements measurements = new Measurements();
            Speed speed = new Speed(workspace, repomem, chosen, rounds, measurements);
            if (!compared.isEmpty()) {
                speed.compare(peers, compared);
            }
            for (int size : alone) {
                speed.measureAlone(size);
            }
            System.out.print(new SpeedReport(measurements, compared, byMeaning).markdown());
            if (moments) {
                System.out.print(
                        new HookSpeed(workspace, repomem, byMeaning).measure(peers, Collections.max(sizes), rounds));
            }
            if (scores) {
                System.out.print(new Retrieval(workspace, repomem, byMeaning).score(sets));
            }
            if (recalls) {
                System.out.print(new PromptRecall(workspace, repomem, byMeaning, rounds).score(sets, checkout));
            }
            if (backEnds || parity) {
                compareBackEnds(workspace, backEnds, parity ? sets : List.of());
            }
        }
        System.out.printf(
                "%nMeasured on %s. The load average before the run was %s.%n",
                LocalDate.now(ZoneOffset.UTC), loadBefore);
        return 0;
    }

    private void compareBackEnds(Workspace workspace, boolean timed, List<Path> sets)
            throws IOException, InterruptedException {
        try (TestDatabase scratch = new TestDatabase();
                Embedder model = Embedder.bundled(workspace.kept("native", folder -> {}))) {
            model.problem().ifPresent(problem -> {
                throw new UserError("The back ends cannot be compared, because " + problem);
            });
            PostgresIndexes postgres = new PostgresIndexes(scratch.open(), Clock.systemUTC());
            if (timed) {
                System.out.print(new BackEndSpeed(workspace, postgres, model, rounds).measure());
            }
            System.out.print(new BackEndRates(workspace, postgres, model).score(sets));
        }
    }

    private void checkOptions(boolean scores, List<Integer> compared, List<Integer> alone) {
        if (!Files.isReadable(Path.of("/proc/self/status"))) {
            throw new UserError("The benchmark runs on Linux only, since it reads memory use from /proc");
        }
        if (scores && retrievalSets == null) {
            throw new UserError("There are no retrieval sets to score").withHint("Name their folder with --retrieval.");
        }
        if (rounds < 1
                || sizes.stream().anyMatch(size -> size < 1)
                || keywordSizes.stream().anyMatch(size -> size < 1)) {
            throw new UserError("Rounds and sizes must be 1 or more");
        }
        if (alone.stream().anyMatch(compared::contains)) {
            throw new UserError("A size is in both --sizes and --keyword-sizes")
                    .withHint("Leave it out of --keyword-sizes: the others are measured with keywords only too.");
        }
    }

    private static List<Integer> ascending(List<Integer> sizes) {
        return sizes.stream().distinct().sorted().toList();
    }
}
