package dev.repomem.search;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps each passage's vector in PostgreSQL once, whichever projects and replicas have the passage. */
final class PostgresVectors implements VectorStore {
    private final IndexTables tables;
    private final String model;
    private final PostgresCatalog catalog;
    private final Map<String, List<PostgresPassages.Passage>> unsaved = new ConcurrentHashMap<>();
    private @Nullable PostgresPassages passages;

    PostgresVectors(IndexTables tables, String model, PostgresCatalog catalog) {
        this.tables = tables;
        this.model = model;
        this.catalog = catalog;
    }

    @Override
    public Map<String, Vector> find(List<String> texts) {
        Map<String, Vector> found = new HashMap<>();
        if (!texts.isEmpty()) {
            tables.read(sql -> sql.list(
                            """
                            SELECT place, vector::text FROM unnest(?::bytea[]) WITH ORDINALITY wanted (hash, place),
                                LATERAL (SELECT vector FROM vectors WHERE hash = wanted.hash LIMIT 1) held""",
                            row -> Map.entry(texts.get(row.getInt(1) - 1), Vector.parse(row.getString(2))),
                            (Object) hashes(texts)))
                    .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        }
        return found;
    }

    @Override
    public void add(Map<String, Vector> byPassage) {
        tables.read(sql -> sql.update(
                """
                INSERT INTO vectors (hash, vector)
                SELECT hash, vector::halfvec FROM unnest(?::bytea[], ?::text[]) added (hash, vector) ORDER BY hash
                ON CONFLICT DO NOTHING""",
                hashes(byPassage.keySet()),
                byPassage.values().stream().map(Vector::toText).toArray(String[]::new)));
    }

    /** A claim is a row, so that no connection is held while the model works. That of a replica that died runs out. */
    @Override
    public Claim claim(List<String> texts) {
        Map<ByteBuffer, String> byHash = new HashMap<>();
        texts.forEach(text -> byHash.put(ByteBuffer.wrap(VectorStore.hash(model, text)), text));
        List<String> claimed = tables.read(sql ->
                sql.list("""
                INSERT INTO claims (hash, until)
                SELECT hash, now() + interval '1 minute' FROM unnest(?::bytea[]) hash ORDER BY hash
                ON CONFLICT (hash) DO UPDATE SET until = excluded.until WHERE claims.until < now()
                RETURNING hash""", row -> Objects.requireNonNull(byHash.get(ByteBuffer.wrap(row.getBytes(1)))), (Object)
                        hashes(texts)));
        return new Claim(claimed, () -> {
            if (!claimed.isEmpty()) {
                tables.read(sql -> sql.update("DELETE FROM claims WHERE hash = ANY (?)", (Object) hashes(claimed)));
            }
        });
    }

    @Override
    public void assign(String key, List<String> texts, List<Vector> vectors) {
        byte[][] hashes = hashes(texts);
        unsaved.put(
                key,
                IntStream.range(1, hashes.length)
                        .mapToObj(i ->
                                new PostgresPassages.Passage(i, vectors.get(i).signsAsText(), hashes[0], hashes[i]))
                        .toList());
    }

    @Override
    public VectorTable table(View view) {
        if (passages == null || !passages.segment().equals(catalog.segment())) {
            long modelId = ByteBuffer.wrap(VectorStore.hash(model, "")).getLong();
            passages = new PostgresPassages(tables, catalog.segment(), modelId);
        }
        return new PostgresVectorTable(view, passages, unsaved);
    }

    @Override
    public String advice() {
        return "";
    }

    @Override
    public void close() {
        unsaved.clear();
    }

    private byte[][] hashes(Collection<String> texts) {
        return texts.stream().map(text -> VectorStore.hash(model, text)).toArray(byte[][]::new);
    }
}
