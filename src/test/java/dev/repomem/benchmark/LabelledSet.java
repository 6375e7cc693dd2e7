package dev.repomem.benchmark;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Queries, and a store of the documents that they ask for.
 *
 * @param documentIds the set's own id for each entry's
 */
record LabelledSet(String name, Origin origin, Map<String, String> documentIds, List<Query> queries) {
    private static final Pattern POINTER = Pattern.compile("(?m)^- \\[[→=] ([a-z0-9]{8})]");

    /** One age for all, so that none is favoured as the newer. */
    private static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Document(String id, String summary, String content, List<String> tags) {}

    /** A query without relevant documents should get no hits. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Query(String query, List<String> relevant, String kind) {}

    static LabelledSet read(Workspace workspace, Path folder) throws IOException {
        return of(
                workspace,
                folder.getFileName().toString(),
                rows(folder.resolve("corpus.jsonl"), Document.class),
                rows(folder.resolve("queries.jsonl"), Query.class));
    }

    /** Reads the first documents that some query asks for, without the queries that ask only for others. */
    static LabelledSet readFirst(int count, Workspace workspace, Path folder) throws IOException {
        List<Query> queries = rows(folder.resolve("queries.jsonl"), Query.class);
        List<Document> corpus = rows(folder.resolve("corpus.jsonl"), Document.class).stream()
                .filter(document -> queries.stream().anyMatch(query -> asksFor(query, document)))
                .limit(count)
                .toList();
        queries.removeIf(query ->
                !query.relevant().isEmpty() && corpus.stream().noneMatch(document -> asksFor(query, document)));
        return of(workspace, folder.getFileName() + "-" + count, corpus, queries);
    }

    /** Takes entry files, whose own ids the queries name. */
    static LabelledSet ofEntries(Workspace workspace, String name, Path folder, List<Query> queries)
            throws IOException {
        List<Entry> entries = new ArrayList<>();
        Map<String, String> ids = new HashMap<>();
        StringBuilder texts = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Entry entry = ((Reading.Readable) EntryReader.read(Files.readAllBytes(file), file.toString())).entry();
                entries.add(entry);
                ids.put(entry.id(), entry.id());
                texts.append(Files.readString(file));
            }
        }
        String fingerprint = Integer.toHexString(texts.toString().hashCode());
        return new LabelledSet(name, Origin.of(workspace, "set-" + name + "-" + fingerprint, entries), ids, queries);
    }

    Map<String, List<Query>> byKind() {
        Map<String, List<Query>> byKind = new TreeMap<>();
        for (Query query : queries) {
            byKind.computeIfAbsent(query.kind(), kind -> new ArrayList<>()).add(query);
        }
        return byKind;
    }

    /** Returns the documents that a text points to, in its order. */
    List<String> documentsIn(String text) {
        return POINTER.matcher(text)
                .results()
                .map(pointer -> documentIds.get(pointer.group(1)))
                .toList();
    }

    private static LabelledSet of(Workspace workspace, String name, List<Document> corpus, List<Query> queries)
            throws IOException {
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
        return new LabelledSet(
                name, Origin.of(workspace, "set-" + name + "-" + fingerprint, entries), documentIds, queries);
    }

    private static boolean asksFor(Query query, Document document) {
        return query.relevant().contains(document.id());
    }

    static <T> List<T> rows(Path file, Class<T> type) throws IOException {
        try (MappingIterator<T> rows = Connection.JSON.readerFor(type).readValues(file.toFile())) {
            return rows.readAll();
        }
    }
}
