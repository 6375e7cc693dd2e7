package dev.repomem.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repomem.database.Database;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.StandInEndpoint;
import dev.repomem.testing.TestClock;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only the shared back end has to do. What both do is in the tests that use {@link BackEnds}. */
@NeedsDatabase
@Timeout(120)
class PostgresIndexTest {
    private static final Note CAR = Note.of("car", "Car", "Car park");
    private static final List<Note> OLD = Note.plus(Note.numbered(0, 5), CAR);
    private static final List<Note> NEW = Note.numbered(0, 6);

    private final TestClock clock = new TestClock();
    private final List<SearchIndex> opened = new ArrayList<>();
    private final TestDatabase test = new TestDatabase();
    private final Database database = test.open();
    private final StandInEndpoint endpoint = new StandInEndpoint();
    private final Embedder model = Embedder.endpoint(endpoint.url(""), "m", null);

    PostgresIndexTest() throws IOException {}

    @AfterEach
    void close() {
        opened.forEach(SearchIndex::close);
        model.close();
        endpoint.close();
        test.close();
    }

    @Test
    void itRanksAsLuceneDoesWhileTheCorpusChanges(@TempDir Path root) throws IOException {
        long seed = new Random().nextLong();
        Random random = new Random(seed);
        SearchIndex postgres = replica("shop");
        SearchIndex lucene = new SearchIndex(root.resolve("index"), model, root.resolve("vectors"));
        opened.add(lucene);
        List<Note> notes = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            notes.removeIf(note -> random.nextInt(3) == 0);
            for (int i = 0; i < 60; i++) {
                notes.add(Note.of(round + "-" + i, words(random, 4), words(random, i % 10 == 0 ? 400 : 20)));
            }
            List<Note> corpus = List.copyOf(notes);
            postgres.update(corpus, Progress.NONE);
            lucene.update(corpus, Progress.NONE);
            for (int i = 0; i < 10; i++) {
                String query = words(random, 3);
                List<Hit<Note>> expected =
                        lucene.search(corpus, query, note -> true, 200).hits();
                Map<Note, Hit<Note>> actual = postgres.search(corpus, query, note -> true, 200).hits().stream()
                        .collect(Collectors.toMap(Hit::item, hit -> hit));

                assertThat(expected)
                        .as("seed %d", seed)
                        .isNotEmpty()
                        .hasSize(actual.size())
                        .allSatisfy(hit -> {
                            assertThat(actual.get(hit.item()).score()).isCloseTo(hit.score(), within(1e-5));
                            assertThat(actual.get(hit.item()).excerpt()).isEqualTo(hit.excerpt());
                        });
            }
        }
    }

    @Test
    void replicasThatStartTogetherIndexAndEmbedEachTextOnce() throws Exception {
        List<Note> corpus = Note.numbered(0, 1100);
        List<Callable<Boolean>> updates = new ArrayList<>();
        for (SearchIndex index : List.of(replica("shop"), replica("shop"), replica("fork"))) {
            updates.add(() -> {
                index.update(corpus, Progress.NONE);
                return true;
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Boolean> update : threads.invokeAll(updates)) {
            update.get();
        }
        threads.shutdown();
        int reads = Note.totalReads(corpus);

        Results<Note> results = replica("shop").search(corpus, "item1099", note -> true, 1);

        assertThat(Note.names(results.hits())).containsExactly("n1099");
        assertThat(results.remarks()).isEmpty();
        assertThat(Note.totalReads(corpus)).isEqualTo(reads);
        assertThat(endpoint.embeddedNotes()).hasSize(1100);
        assertThat(count("documents")).isEqualTo(2200);
        assertThat(count("claims")).isZero();
    }

    @Test
    void anUnusedDocumentGoesAfterTwoSweepsAndComesBackForAReplicaThatLags() throws IOException {
        SearchIndex behind = replica("shop");
        SearchIndex ahead = replica("shop");
        Note.find(behind, OLD, "park");

        assertThat(Note.find(ahead, NEW, "park")).isEmpty();
        assertThat(count("documents")).isEqualTo(7);

        clock.advance(PostgresCatalog.BETWEEN_SWEEPS.plusSeconds(1));
        assertThat(Note.find(ahead, NEW, "item5")).startsWith("n5");
        assertThat(List.of(count("documents"), count("passages"), count("postings WHERE term = 'park'")))
                .containsExactly(6, 6, 0);

        assertThat(Note.find(behind, OLD, "automobile")).containsExactly("car");
    }

    @Test
    void anAnswerFromDocumentsThatHaveGoneIsNotGiven() throws IOException {
        SearchIndex behind = replica("shop");
        Note.find(behind, OLD, "park");
        replica("shop").update(NEW, Progress.NONE);

        assertThat(Note.find(behind, OLD, "park")).containsExactly("car");
    }

    @Test
    void aDroppedIndexIsRebuiltUnderARunningReplica() throws IOException {
        SearchIndex index = replica("shop");
        Note.find(index, OLD, "park");

        database.dropIndex();
        assertThat(count("documents") + count("vectors")).isZero();
        Note.find(replica("other"), NEW, "routine");
        assertThat(Note.find(index, OLD, "automobile")).containsExactly("car");

        database.transaction(sql -> sql.update("DROP SCHEMA repomem_index CASCADE"));
        assertThat(Note.find(index, OLD, "automobile")).containsExactly("car");
    }

    @Test
    void searchGoesOnAfterTheDatabaseRestarts() throws IOException {
        SearchIndex index = replica("shop");
        Note.find(index, OLD, "park");

        TestDatabase.restartServer();

        assertThat(Note.find(index, OLD, "automobile")).containsExactly("car");
        assertThat(endpoint.embeddedNotes()).hasSize(5);
    }

    @Test
    void anOutageIsNoReasonForTheBackgroundToRest() throws InterruptedException {
        try (Background background = new Background()) {
            for (String state : List.of("08006", "53100")) {
                background.start(() -> database.read(sql -> {
                    throw new SQLException("refused", state);
                }));
                while (background.isRunning()) {
                    Thread.sleep(10);
                }
            }
            assertThat(background.failure().orElseThrow()).contains("53100");
        }
    }

    @Test
    void vectorsThatWereDroppedBeforeTheirPassagesWereSavedAreMadeAgain() throws Exception {
        List<Note> corpus = Note.plus(Note.numbered(0, 60), CAR);
        SearchIndex index = replica("shop");
        Note.find(index, corpus, "park");
        while (count("vectors") <= 60) {
            Thread.sleep(10);
        }

        database.dropIndex();

        while (!Note.find(index, corpus, "automobile").contains("car")) {
            Thread.sleep(10);
        }
        assertThat(count("documents")).isEqualTo(61);
    }

    private SearchIndex replica(String project) {
        SearchIndex index = new PostgresIndexes(database, clock).open(project, Optional.of(model));
        opened.add(index);
        return index;
    }

    private int count(String rows) {
        return database.read(sql -> sql.first("SELECT count(*) FROM " + rows, row -> row.getInt(1)))
                .orElseThrow();
    }

    private static String words(Random random, int count) {
        return random.ints(count, 0, 40)
                .mapToObj(i -> "word" + (char) ('a' + i % 20) + "x".repeat(i / 20))
                .collect(Collectors.joining(" "));
    }
}
