package dev.repomem.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** One model's passages for the documents of a segment, by document number. pgvector does all the comparing. */
final class PostgresPassages {
    private final IndexTables tables;
    private final PostgresSegment segment;
    private final long corpus;
    private final long model;
    private final BitSet embedded = new BitSet();
    private final Set<Integer> dimensions = new HashSet<>();

    /** A piece of a document's body, with the hashes that its own vector and that of the first line are kept under. */
    @SuppressWarnings("ArrayRecordComponent") // Passages are never compared.
    record Passage(int ordinal, String signs, byte[] head, byte[] body) {}

    /** In how many dimensions a passage of a document has another sign than the vector that is looked for. */
    record Distance(int number, int differences) {}

    record Cosines(float head, float best) {}

    PostgresPassages(IndexTables tables, PostgresSegment segment, long model) {
        this.tables = tables;
        this.segment = segment;
        this.corpus = segment.edition().corpus();
        this.model = model;
    }

    PostgresSegment segment() {
        return segment;
    }

    /** Tells whether a document is known to have passages. */
    boolean has(int number) {
        return embedded.get(number);
    }

    boolean fit(Vector vector) {
        return dimensions.stream().allMatch(known -> known == vector.dimensions());
    }

    /** Learns which of these documents any replica has given passages. */
    void look(int[] numbers) {
        tables.read(sql -> {
            sql.each(
                    "SELECT number, length(signs) FROM passages WHERE corpus = ? AND model = ? AND number = ANY (?)",
                    row -> {
                        embedded.set(row.getInt(1));
                        dimensions.add(row.getInt(2));
                    },
                    corpus,
                    model,
                    numbers);
            return true;
        });
    }

    void add(SortedMap<Integer, List<Passage>> byNumber) {
        List<Passage> rows = byNumber.values().stream().flatMap(List::stream).toList();
        int[] numbers = byNumber.entrySet().stream()
                .flatMapToInt(document -> document.getValue().stream().mapToInt(passage -> document.getKey()))
                .toArray();
        tables.read(sql -> sql.update(
                """
                INSERT INTO passages (corpus, model, number, ordinal, signs, head, body)
                SELECT ?, ?, * FROM unnest(?::int[], ?::int[], ?::text[]::varbit[], ?::bytea[], ?::bytea[])
                ON CONFLICT DO NOTHING""",
                corpus,
                model,
                numbers,
                rows.stream().mapToInt(Passage::ordinal).toArray(),
                rows.stream().map(Passage::signs).toArray(String[]::new),
                rows.stream().map(Passage::head).toArray(byte[][]::new),
                rows.stream().map(Passage::body).toArray(byte[][]::new)));
    }

    /** Returns the passages whose signs differ least from a vector's. The subquery has the text read once, not for each row. */
    List<Distance> nearest(Vector vector, int most) {
        return tables.read(sql -> sql.list(
                """
                SELECT number, signs <~> (SELECT ?::varbit) AS differences FROM passages
                WHERE corpus = ? AND model = ? AND length(signs) = ? ORDER BY differences LIMIT ?""",
                row -> new Distance(row.getInt(1), (int) row.getDouble(2)),
                vector.signsAsText(),
                corpus,
                model,
                vector.dimensions(),
                most));
    }

    /** A vector of zeros has no direction, and its distance, which is not a number, counts as that of unrelated texts. */
    Map<Integer, Cosines> cosines(Vector vector, int[] numbers) {
        return tables.read(sql -> {
            Map<Integer, Cosines> found = new HashMap<>();
            sql.each(
                    """
                    WITH probe AS MATERIALIZED (SELECT ?::halfvec AS wanted)
                    SELECT number,
                        min(coalesce(nullif((SELECT vector <=> wanted FROM vectors WHERE hash = head), 'NaN'), 1)),
                        min(coalesce(nullif((SELECT vector <=> wanted FROM vectors WHERE hash = body), 'NaN'), 1))
                    FROM passages, probe WHERE corpus = ? AND model = ? AND number = ANY (?) GROUP BY number""",
                    row -> found.put(
                            row.getInt(1), new Cosines((float) (1 - row.getDouble(2)), (float) (1 - row.getDouble(3)))),
                    vector.toText(),
                    corpus,
                    model,
                    numbers);
            return found;
        });
    }
}
