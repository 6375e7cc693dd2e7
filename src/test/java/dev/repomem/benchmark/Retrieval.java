package dev.repomem.benchmark;

import dev.repomem.benchmark.LabelledSet.Query;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Scores search on labelled sets, each in a store of its own, through the MCP tool that agents use. */
final class Retrieval {
    private static final int TOP = 5;

    /** The least top-five rate of hybrid search, in percent, by set and kind of query. */
    private static final Map<String, Integer> TARGETS = Map.of(
            "askubuntu/duplicate", 79,
            "bugzilla/duplicate", 83,
            "locomo/question", 57,
            "hadoop/identifier", 98,
            "hadoop/error", 98,
            "hadoop/identwords", 92);

    private final Workspace workspace;
    private final Repomem repomem;
    private final boolean byMeaning;
    private final Table found = new Table(
            "Retrieval",
            "Queries with a right entry in the top five, %.",
            List.of("Set", "Kind", "Queries", "Hybrid", "Keywords only", "At least", "Holds"));
    private final Table silent = new Table(
            "Queries without an answer",
            "Queries whose reply says that no entry matches, or that none matches well, %.",
            List.of("Set", "Kind", "Queries", "Hybrid", "Keywords only"));

    Retrieval(Workspace workspace, Repomem repomem, boolean byMeaning) {
        this.workspace = workspace;
        this.repomem = repomem;
        this.byMeaning = byMeaning;
    }

    static List<Path> setsIn(Path folder) throws IOException {
        try (Stream<Path> children = Files.isDirectory(folder) ? Files.list(folder) : Stream.of()) {
            List<Path> sets = children.filter(set ->
                            Files.exists(set.resolve("corpus.jsonl")) && Files.exists(set.resolve("queries.jsonl")))
                    .sorted()
                    .toList();
            if (sets.isEmpty()) {
                throw new UserError(folder + " holds no retrieval set")
                        .withHint("Each set is a folder in it, with corpus.jsonl and queries.jsonl.");
            }
            return sets;
        }
    }

    /** Returns the tables for these sets. */
    String score(List<Path> sets) throws IOException {
        for (Path set : sets) {
            scoreSet(LabelledSet.read(workspace, set));
        }
        return found.markdown() + silent.markdown();
    }

    private void scoreSet(LabelledSet set) throws IOException {
        try (Connection hybrid = repomem.indexed(Tool.HYBRID, set.origin()).start();
                Connection keywords =
                        repomem.indexed(Tool.KEYWORDS, set.origin()).start()) {
            Workspace.progress("scoring " + set.name());
            for (List<Query> queries : set.byKind().values()) {
                addRow(set.name(), queries, rate(hybrid, queries, set), rate(keywords, queries, set));
            }
        }
    }

    private void addRow(String set, List<Query> queries, double hybrid, double keywords) {
        String kind = queries.get(0).kind();
        List<String> cells =
                new ArrayList<>(List.of(set, kind, String.valueOf(queries.size()), percent(hybrid), percent(keywords)));
        if (queries.stream().allMatch(query -> query.relevant().isEmpty())) {
            silent.add(cells);
            return;
        }
        Integer target = TARGETS.get(set + "/" + kind);
        cells.addAll(
                target == null
                        ? List.of("", "")
                        : List.of(target.toString(), Table.verdict(byMeaning, hybrid >= target)));
        found.add(cells);
    }

    /** Returns the percentage of queries that got what they should: a right entry, or word that there is none. */
    private static double rate(Connection connection, List<Query> queries, LabelledSet set) throws IOException {
        int right = 0;
        for (Query query : queries) {
            String reply = connection.call(Repomem.search(query.query(), TOP)).text();
            if (query.relevant().isEmpty()
                    ? reply.lines().anyMatch(line -> line.startsWith("No entry matches"))
                    : set.documentsIn(reply).stream().anyMatch(query.relevant()::contains)) {
                right++;
            }
        }
        return 100.0 * right / queries.size();
    }

    static String percent(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
