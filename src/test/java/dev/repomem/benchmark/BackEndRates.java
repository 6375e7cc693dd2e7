package dev.repomem.benchmark;

import dev.repomem.benchmark.LabelledSet.Document;
import dev.repomem.benchmark.LabelledSet.Query;
import dev.repomem.search.Embedder;
import dev.repomem.search.PostgresIndexes;
import dev.repomem.search.Progress;
import dev.repomem.search.SearchIndex;
import dev.repomem.search.SearchText;
import dev.repomem.search.StandInModels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares how often the two back ends find a right entry, on labelled sets and with the real model. */
final class BackEndRates {
    private static final int TOP = 5;
    private static final int MOST_POINTS_APART = 3;

    private final Workspace workspace;
    private final PostgresIndexes postgres;
    private final Embedder model;
    private final Table table = new Table(
            "Retrieval by back end",
            "Queries with a right entry in the top five, %. The rates may be " + MOST_POINTS_APART + " points apart.",
            List.of("Set", "Kind", "Queries", "Lucene", "PostgreSQL", "Same five in the same order", "Holds"));

    BackEndRates(Workspace workspace, PostgresIndexes postgres, Embedder model) {
        this.workspace = workspace;
        this.postgres = postgres;
        this.model = model;
    }

    String score(List<Path> sets) throws IOException {
        try (Embedder remembering = StandInModels.remembering(model, workspace.kept("vectors", folder -> {}))) {
            for (Path set : sets) {
                score(set, remembering);
            }
        }
        return table.markdown();
    }

    private void score(Path set, Embedder embedder) throws IOException {
        String name = set.getFileName().toString();
        Workspace.progress("scoring " + name + " on both back ends");
        List<Text> corpus = LabelledSet.rows(set.resolve("corpus.jsonl"), Document.class).stream()
                .map(row -> new Text(
                        row.id(),
                        new SearchText(
                                row.summary(), row.tags(), row.content().isBlank() ? row.summary() : row.content())))
                .toList();
        Map<String, List<Query>> byKind = LabelledSet.rows(set.resolve("queries.jsonl"), Query.class).stream()
                .filter(query -> !query.relevant().isEmpty())
                .collect(Collectors.groupingBy(Query::kind, TreeMap::new, Collectors.toList()));
        Path folder = workspace.scratch(name);
        try (SearchIndex local = new SearchIndex(folder.resolve("index"), embedder, folder.resolve("vectors"));
                SearchIndex shared = postgres.open(name, Optional.of(embedder))) {
            local.update(corpus, Progress.NONE);
            shared.update(corpus, Progress.NONE);
            for (List<Query> queries : byKind.values()) {
                addRow(name, queries, answers(local, corpus, queries), answers(shared, corpus, queries));
            }
        }
    }

    private void addRow(String set, List<Query> queries, List<List<String>> local, List<List<String>> shared) {
        double localRate = rate(queries, local);
        double sharedRate = rate(queries, shared);
        long same = IntStream.range(0, queries.size())
                .filter(i -> local.get(i).equals(shared.get(i)))
                .count();
        table.add(List.of(
                set,
                queries.get(0).kind(),
                String.valueOf(queries.size()),
                Retrieval.percent(localRate),
                Retrieval.percent(sharedRate),
                Retrieval.percent(100.0 * same / queries.size()),
                Table.verdict(true, Math.abs(localRate - sharedRate) <= MOST_POINTS_APART)));
    }

    private static List<List<String>> answers(SearchIndex index, List<Text> corpus, List<Query> queries)
            throws IOException {
        List<List<String>> answers = new ArrayList<>();
        for (Query query : queries) {
            answers.add(index.search(corpus, query.query(), text -> true, TOP).hits().stream()
                    .map(hit -> hit.item().key())
                    .toList());
        }
        return answers;
    }

    private static double rate(List<Query> queries, List<List<String>> answers) {
        long right = IntStream.range(0, queries.size())
                .filter(i -> !Collections.disjoint(queries.get(i).relevant(), answers.get(i)))
                .count();
        return 100.0 * right / queries.size();
    }
}
