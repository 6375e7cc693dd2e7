package dev.repomem.benchmark;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.repomem.entry.Entry;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Scores search on labelled sets, each in a store of its own, through the MCP tool that agents use. */
final class Retrieval {
    private static final int TOP = 5;
    private static final Pattern POINTER = Pattern.compile("(?m)^- \\[[→=] ([a-z0-9]{8})]");

    /** One age for all, so that none is favoured as the newer. */
    private static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");

    /** The least top-five rate of hybrid search, in percent, by set and kind of query. */
    private static final Map<String, Integer> TARGETS = Map.of(
            "askubuntu/duplicate", 79,
            "bugzilla/duplicate", 83,
            "locomo/question", 57,
            "hadoop/identifier", 98,
            "hadoop/error", 98,
            "hadoop/identwords", 92);

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Document(String id, String summary, String content, List<String> tags) {}

    /** A query without relevant documents should get no hits. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Query(String query, List<String> relevant, String kind) {}

    private final Workspace workspace;
    private final Repomem repomem;
    private final boolean byMeaning;
    private final Table found = new Table(
            "Retrieval",
            "Queries with a right entry in the top five, %.",
            List.of("Set", "Kind", "Queries", "Hybrid", "Keywords only", "At least", "Holds"));
    private final Table silent = new Table(
            "Queries without an answer",
            "Queries that get no hits, %.",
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
            scoreSet(set);
        }
        return found.markdown() + silent.markdown();
    }

    private void scoreSet(Path set) throws IOException {
        String name = set.getFileName().toString();
        List<Document> corpus = read(set.resolve("corpus.jsonl"), Document.class);
        Map<String, String> documentIds = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        Random random = new Random(1);
        for (Document document : corpus) {
            String id = Origin.id(random);
            documentIds.put(id, document.id());
            entries.add(Entry.builder(id, document.content().isBlank() ? document.summary() : document.content())
                    .summary(document.summary())
                    .tags(document.tags())
                    .created(CREATED)
                    .build());
        }
        String fingerprint = Integer.toHexString(corpus.toString().hashCode());
        Origin origin = Origin.of(workspace, "set-" + name + "-" + fingerprint, entries);

        Map<String, List<Query>> byKind = new TreeMap<>();
        for (Query query : read(set.resolve("queries.jsonl"), Query.class)) {
            byKind.computeIfAbsent(query.kind(), kind -> new ArrayList<>()).add(query);
        }
        try (Connection hybrid = repomem.indexed(Tool.HYBRID, origin).start();
                Connection keywords = repomem.indexed(Tool.KEYWORDS, origin).start()) {
            Workspace.progress("scoring " + name);
            for (List<Query> queries : byKind.values()) {
                addRow(name, queries, rate(hybrid, queries, documentIds), rate(keywords, queries, documentIds));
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

    /** Returns the percentage of queries that got what they should: a right entry, or nothing where there is none. */
    private static double rate(Connection connection, List<Query> queries, Map<String, String> documentIds)
            throws IOException {
        int right = 0;
        for (Query query : queries) {
            List<String> hits = POINTER.matcher(
                            connection.call(Repomem.search(query.query(), TOP)).text())
                    .results()
                    .limit(TOP)
                    .map(pointer -> documentIds.get(pointer.group(1)))
                    .toList();
            if (query.relevant().isEmpty() ? hits.isEmpty() : hits.stream().anyMatch(query.relevant()::contains)) {
                right++;
            }
        }
        return 100.0 * right / queries.size();
    }

    private static <T> List<T> read(Path file, Class<T> type) throws IOException {
        try (MappingIterator<T> rows = Connection.JSON.readerFor(type).readValues(file.toFile())) {
            return rows.readAll();
        }
    }

    private static String percent(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
