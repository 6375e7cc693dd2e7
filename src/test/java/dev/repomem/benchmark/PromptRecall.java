package dev.repomem.benchmark;

import dev.repomem.benchmark.LabelledSet.Query;
import dev.repomem.testing.ExamplePrompts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores the prompt hook on labelled sets: one process for each query, with a server running and without. */
final class PromptRecall {
    /** The sets whose queries are questions in a user's own words. */
    private static final Set<String> SETS = Set.of("askubuntu", "bugzilla");

    private static final Set<String> IDLE_KINDS = Set.of("chitchat", "offtopic");
    private static final int LEAST_RIGHT = 50;
    private static final int MOST_FIRED = 2;
    private static final int DOZEN = 12;
    private static final int QUERIES_PER_ROUND = 15;

    private final Workspace workspace;
    private final Repomem repomem;
    private final boolean byMeaning;
    private final int mostAlone;
    private final Table table = new Table(
            "Prompt recall",
            "Answerable queries that get a right entry, and others on which the hook fires, %. With fewer than 20 rounds, the runs without a server are a sample.",
            List.of("Set", "Kind", "Queries", "With a server", "Without", "Same entries both ways", "Target", "Holds"));

    /** Each run without a server loads the model, so their number scales with the rounds. */
    PromptRecall(Workspace workspace, Repomem repomem, boolean byMeaning, int rounds) {
        this.workspace = workspace;
        this.repomem = repomem;
        this.byMeaning = byMeaning;
        this.mostAlone = rounds * QUERIES_PER_ROUND;
    }

    String score(List<Path> folders, Path checkout) throws IOException, InterruptedException {
        Map<String, Query> idle = new LinkedHashMap<>();
        for (Path folder : folders) {
            if (SETS.contains(folder.getFileName().toString())) {
                LabelledSet set = LabelledSet.read(workspace, folder);
                score(set);
                score(LabelledSet.readFirst(DOZEN, workspace, folder));
                set.queries().stream()
                        .filter(query -> IDLE_KINDS.contains(query.kind()))
                        .forEach(query -> idle.putIfAbsent(query.query(), query));
            }
        }
        score(example(checkout, List.copyOf(idle.values())));
        return table.markdown();
    }

    private void score(LabelledSet set) throws IOException, InterruptedException {
        HookCalls hybrid = new HookCalls(repomem.indexed(Tool.HYBRID, set.origin()));
        Workspace.progress("prompts in " + set.name());
        Map<Query, List<String>> served = askServer(hybrid, set);
        for (List<Query> queries : set.byKind().values()) {
            List<Query> sample = queries.subList(0, Math.min(queries.size(), mostAlone));
            addRow(set.name(), queries, served, ask(hybrid, sample, set));
        }
    }

    private void addRow(
            String set, List<Query> queries, Map<Query, List<String>> served, Map<Query, List<String>> alone) {
        String kind = queries.get(0).kind();
        List<Query> sample = queries.stream().filter(alone::containsKey).toList();
        double with = rate(queries, served);
        double without = rate(sample, alone);
        long same = sample.stream()
                .filter(query -> alone.get(query).equals(served.get(query)))
                .count();
        // A small sample's own rate is mostly chance, so it is judged only where the two ways differ.
        double judged = same == sample.size() ? with : without;
        List<String> cells = new ArrayList<>(List.of(
                set,
                kind,
                String.valueOf(queries.size()),
                Retrieval.percent(with),
                Retrieval.percent(without),
                same + " of " + sample.size()));
        if (!queries.get(0).relevant().isEmpty()) {
            cells.add("≥ " + LEAST_RIGHT);
            cells.add(Table.verdict(byMeaning, Math.min(with, judged) >= LEAST_RIGHT));
        } else if (IDLE_KINDS.contains(kind)) {
            cells.add("≤ " + MOST_FIRED);
            cells.add(Table.verdict(byMeaning, Math.max(with, judged) <= MOST_FIRED));
        } else {
            cells.addAll(List.of("", ""));
        }
        Workspace.progress(String.join(" | ", cells));
        table.add(cells);
    }

    @SuppressWarnings("try") // The hooks use the server, through its socket.
    private static Map<Query, List<String>> askServer(HookCalls calls, LabelledSet set)
            throws IOException, InterruptedException {
        try (Connection running = calls.startServer()) {
            return ask(calls, set.queries(), set);
        }
    }

    private static Map<Query, List<String>> ask(HookCalls calls, List<Query> queries, LabelledSet set)
            throws IOException {
        Map<Query, List<String>> answers = new HashMap<>();
        for (Query query : queries) {
            answers.put(query, set.documentsIn(calls.prompt(query.query()).text()));
        }
        return answers;
    }

    private static double rate(List<Query> queries, Map<Query, List<String>> answers) {
        long count = queries.stream()
                .filter(query -> answers.get(query).stream()
                        .anyMatch(id ->
                                query.relevant().isEmpty() || query.relevant().contains(id)))
                .count();
        return 100.0 * count / queries.size();
    }

    private LabelledSet example(Path checkout, List<Query> idle) throws IOException {
        List<Query> queries = new ArrayList<>(idle);
        for (ExamplePrompts.Prompt prompt : ExamplePrompts.in(checkout)) {
            queries.add(new Query(
                    prompt.text(), prompt.relevant(), prompt.relevant().isEmpty() ? "other work" : "prompt"));
        }
        return LabelledSet.ofEntries(workspace, "example", checkout.resolve(".memory-example/entries"), queries);
    }
}
