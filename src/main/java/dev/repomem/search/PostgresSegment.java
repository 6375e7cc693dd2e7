package dev.repomem.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one project's documents in PostgreSQL, as they are between two removals. Only each document's {@link Doc} stays
 * in memory; postings, terms and texts are asked for by each query.
 */
final class PostgresSegment implements Segment {
    private static final int TEXTS_AT_ONCE = 64;

    private final IndexTables tables;
    private final Edition edition;
    private final Map<String, Doc> docs = new HashMap<>();
    private int size;

    private final Set<String> expectedTerms = new HashSet<>();
    private final Map<String, List<Block>> postings = new HashMap<>();
    private final Set<Integer> expectedTexts = new LinkedHashSet<>();
    private Map<Integer, String> texts = Map.of();

    /** A project's row. While it stays the same, documents are only added, in the order of their numbers. */
    record Edition(long corpus, int removals) {}

    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    private record Block(Integer[] numbers, Integer[] counts) {}

    PostgresSegment(IndexTables tables, Edition edition) {
        this.tables = tables;
        this.edition = edition;
    }

    Edition edition() {
        return edition;
    }

    /** Takes in the documents that any replica has added since the last call. */
    void readNewDocs() {
        List<Doc> added = tables.read(sql -> sql.list(
                "SELECT key, number, length, pairs FROM documents WHERE corpus = ? AND number >= ?",
                row -> new Doc(
                        row.getString(1),
                        this,
                        row.getInt(2),
                        row.getInt(3),
                        WordPairs.read(ByteBuffer.wrap(row.getBytes(4))),
                        null),
                edition.corpus(),
                size));
        for (Doc doc : added) {
            docs.put(doc.key(), doc);
            size = Math.max(size, doc.number() + 1);
        }
        forgetQuery();
    }

    Set<String> keys() {
        return docs.keySet();
    }

    @Nullable
    Doc find(String key) {
        return docs.get(key);
    }

    /** Lets go of what was fetched for a query. */
    void forgetQuery() {
        expectedTerms.clear();
        postings.clear();
        expectedTexts.clear();
        texts = Map.of();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void expectWords(List<Word> words) {
        for (Word word : words) {
            expectedTerms.add(word.term());
        }
    }

    @Override
    public void postings(String term, Postings into) {
        for (Block block : blocks(term)) {
            for (int i = 0; i < block.numbers().length; i++) {
                into.add(block.numbers()[i], block.counts()[i]);
            }
        }
    }

    @Override
    public int holders(String term) {
        return blocks(term).stream().mapToInt(block -> block.numbers().length).sum();
    }

    @Override
    public Collection<String> among(NavigableSet<String> terms) {
        return tables.read(sql ->
                sql.list("""
                SELECT wanted FROM unnest(?::bytea[]) wanted,
                    LATERAL (SELECT FROM postings WHERE corpus = ? AND term = wanted LIMIT 1) held""", row -> new String(row.getBytes(1), UTF_8), IndexTables.bytes(terms), edition.corpus()));
    }

    @Override
    public Collection<String> startingWith(String start, int most) {
        byte[] first = start.getBytes(UTF_8);
        byte[] beyond = Arrays.copyOf(first, first.length + 1);
        beyond[first.length] = (byte) 0xff;
        return tables.read(sql -> sql.list(
                "SELECT DISTINCT term FROM postings WHERE corpus = ? AND term >= ? AND term < ? ORDER BY term LIMIT ?",
                row -> new String(row.getBytes(1), UTF_8),
                edition.corpus(),
                first,
                beyond,
                most));
    }

    @Override
    public void expectText(int number) {
        expectedTexts.add(number);
    }

    @Override
    public String text(int number) throws IOException {
        if (!texts.containsKey(number)) {
            Set<Integer> wanted = new HashSet<>(Set.of(number));
            expectedTexts.stream().limit(TEXTS_AT_ONCE).forEach(wanted::add);
            wanted.forEach(expectedTexts::remove);
            texts = fetchTexts(wanted);
        }
        String text = texts.get(number);
        if (text == null) {
            throw changed();
        }
        return text;
    }

    static IOException changed() {
        return new IOException("The search index was being rebuilt; try again");
    }

    private Map<Integer, String> fetchTexts(Set<Integer> numbers) {
        return tables.read(sql -> {
            Map<Integer, String> found = new HashMap<>();
            sql.each(
                    "SELECT number, text FROM documents WHERE corpus = ? AND number = ANY (?)",
                    row -> found.put(row.getInt(1), new String(row.getBytes(2), UTF_8)),
                    edition.corpus(),
                    IndexTables.numbers(numbers));
            return found;
        });
    }

    private List<Block> blocks(String term) {
        if (!postings.containsKey(term)) {
            expectedTerms.add(term);
            expectedTerms.removeAll(postings.keySet());
            postings.putAll(fetchPostings(expectedTerms));
            expectedTerms.clear();
        }
        return postings.getOrDefault(term, List.of());
    }

    private Map<String, List<Block>> fetchPostings(Set<String> terms) {
        return tables.read(sql -> {
            Map<String, List<Block>> found = new HashMap<>();
            terms.forEach(term -> found.put(term, new ArrayList<>()));
            sql.each(
                    "SELECT term, numbers, counts FROM postings WHERE corpus = ? AND term = ANY (?)",
                    row -> found.computeIfAbsent(new String(row.getBytes(1), UTF_8), term -> new ArrayList<>())
                            .add(new Block((Integer[]) row.getArray(2).getArray(), (Integer[])
                                    row.getArray(3).getArray())),
                    edition.corpus(),
                    IndexTables.bytes(terms));
            return found;
        });
    }
}
