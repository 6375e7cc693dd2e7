package dev.repomem.search;

import dev.repomem.database.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Adds and removes a project's documents. Replicas take turns by locking the project's row, for one batch at a time. */
final class PostgresWriter {
    /** How many consecutive documents share a term's row: few rows to read for a query, and little to rewrite for a write. */
    private static final int BLOCK = 1024;

    private static final int BATCH_CHARACTERS = 4 << 20;

    private final IndexTables tables;
    private final long corpus;
    private final List<Analysis> batch = new ArrayList<>();
    private int characters;

    private record Place(String term, int block) {}

    /** The two arrays of a row of postings, as SQL writes them. */
    private record Holders(StringJoiner numbers, StringJoiner counts) {
        Holders() {
            this(new StringJoiner(",", "{", "}"), new StringJoiner(",", "{", "}"));
        }
    }

    PostgresWriter(IndexTables tables, long corpus) {
        this.tables = tables;
        this.corpus = corpus;
    }

    /** Indexes the items, but for those that another replica has by then. After a failure, whole batches are kept. */
    void add(List<Searchable> items, Progress progress) throws IOException {
        Analysis.ofAll(items, progress, () -> this::collect);
        flush();
    }

    void remove(Collection<Doc> docs) {
        int[] numbers = docs.stream().mapToInt(Doc::number).toArray();
        int[] blocks =
                Arrays.stream(numbers).map(number -> number / BLOCK).distinct().toArray();
        tables.transaction(sql -> {
            sql.update("UPDATE corpora SET removals = removals + 1 WHERE id = ?", corpus);
            sql.update("DELETE FROM documents WHERE corpus = ? AND number = ANY (?)", corpus, numbers);
            for (int block : blocks) {
                removePostings(
                        sql,
                        block,
                        Arrays.stream(numbers)
                                .filter(number -> number / BLOCK == block)
                                .toArray());
            }
            return true;
        });
    }

    private void removePostings(Sql sql, int block, int[] gone) throws SQLException {
        sql.update("DELETE FROM postings WHERE corpus = ? AND block = ? AND numbers <@ ?", corpus, block, gone);
        sql.update("""
                UPDATE postings SET (numbers, counts) = (
                    SELECT array_agg(number), array_agg(count) FROM unnest(numbers, counts) held (number, count)
                    WHERE number <> ALL (?))
                WHERE corpus = ? AND block = ? AND numbers && ?""", gone, corpus, block, gone);
    }

    private synchronized void collect(Analysis analysis) throws IOException {
        batch.add(analysis);
        characters += analysis.text().length();
        if (batch.size() >= BLOCK || characters >= BATCH_CHARACTERS) {
            flush();
        }
    }

    private synchronized void flush() throws IOException {
        if (!batch.isEmpty() && !tables.transaction(this::insert)) {
            throw PostgresSegment.changed();
        }
        batch.clear();
        characters = 0;
    }

    /** Returns false if the project's index has been dropped. */
    private boolean insert(Sql sql) throws SQLException {
        Optional<Integer> next = sql.first(
                "SELECT next_number FROM corpora WHERE id = ? FOR NO KEY UPDATE", row -> row.getInt(1), corpus);
        if (next.isEmpty()) {
            return false;
        }
        Set<String> present = Set.copyOf(sql.list(
                "SELECT key FROM documents WHERE corpus = ? AND key = ANY (?)",
                row -> row.getString(1),
                corpus,
                batch.stream().map(Analysis::key).toArray(String[]::new)));
        List<Analysis> added =
                batch.stream().filter(text -> !present.contains(text.key())).toList();
        if (!added.isEmpty()) {
            sql.update("UPDATE corpora SET next_number = next_number + ? WHERE id = ?", added.size(), corpus);
            insertDocuments(sql, added, next.get());
            insertPostings(sql, added, next.get());
        }
        return true;
    }

    private void insertDocuments(Sql sql, List<Analysis> added, int first) throws SQLException {
        sql.update(
                """
                INSERT INTO documents (corpus, number, key, length, pairs, text)
                SELECT ?, * FROM unnest(?::int[], ?::text[], ?::int[], ?::bytea[], ?::bytea[])""",
                corpus,
                IntStream.range(first, first + added.size()).toArray(),
                added.stream().map(Analysis::key).toArray(String[]::new),
                added.stream().mapToInt(Analysis::length).toArray(),
                added.stream().map(text -> text.pairs().toBytes()).toArray(byte[][]::new),
                IndexTables.bytes(added.stream().map(Analysis::text).toList()));
    }

    private void insertPostings(Sql sql, List<Analysis> added, int first) throws SQLException {
        Map<Place, Holders> rows = new HashMap<>();
        for (int i = 0; i < added.size(); i++) {
            int number = first + i;
            Map<String, Integer> counts = new HashMap<>();
            added.get(i).words().forEach(word -> counts.merge(word.term(), 1, Integer::sum));
            counts.forEach((term, count) -> {
                Holders holders = rows.computeIfAbsent(new Place(term, number / BLOCK), place -> new Holders());
                holders.numbers().add(Integer.toString(number));
                holders.counts().add(count.toString());
            });
        }
        sql.update(
                """
                INSERT INTO postings (corpus, term, block, numbers, counts)
                SELECT ?, term, block, numbers::int[], counts::int[]
                FROM unnest(?::bytea[], ?::int[], ?::text[], ?::text[]) added (term, block, numbers, counts)
                ORDER BY term
                ON CONFLICT (corpus, term, block) DO UPDATE
                SET numbers = postings.numbers || excluded.numbers, counts = postings.counts || excluded.counts""",
                corpus,
                IndexTables.bytes(rows.keySet().stream().map(Place::term).toList()),
                rows.keySet().stream().mapToInt(Place::block).toArray(),
                rows.values().stream().map(row -> row.numbers().toString()).toArray(String[]::new),
                rows.values().stream().map(row -> row.counts().toString()).toArray(String[]::new));
    }
}
