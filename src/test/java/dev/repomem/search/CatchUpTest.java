package dev.repomem.search;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.StandInEndpoint;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How texts get their vectors: when, by whom, and only once. */
@Timeout(120)
class CatchUpTest {
    private static final Note CAR = Note.of("car", "Car", "Car park");

    @TempDir
    Path root;

    @AutoClose
    private StandInEndpoint endpoint;

    @BeforeEach
    void start() throws IOException {
        endpoint = new StandInEndpoint();
    }

    @Test
    void aSmallBacklogIsEmbeddedAtOnce() throws IOException {
        try (SearchIndex index = index("index")) {
            assertThat(Note.find(index, Note.plus(Note.numbered(0, 12), CAR), "automobile"))
                    .containsExactly("car");
        }
    }

    @Test
    void keywordsAnswerWhileALargeBacklogIsStuckAndMeaningFollows() throws Exception {
        List<Note> corpus = Note.plus(Note.numbered(0, 99), CAR);
        endpoint.gate = new CountDownLatch(1);
        try (SearchIndex index = index("index")) {
            Note.find(index, corpus, "park");
            awaitRequest();

            Results<Note> meanwhile = index.search(corpus, "park", note -> true, 10);

            assertThat(Note.names(meanwhile.hits())).containsExactly("car");
            assertThat(meanwhile.remarks())
                    .containsExactly("Vectors are catching up in the background (0 of 100 entries done), so entries"
                            + " were searched by keywords only. `repomem index` finishes them now.");
            endpoint.gate.countDown();
            while (!Note.find(index, corpus, "automobile").contains("car")) {
                Thread.sleep(10);
            }
        }
        assertThat(endpoint.embeddedNotes()).hasSize(99);
    }

    @Test
    void closingStopsAStuckCatchUp() throws Exception {
        endpoint.gate = new CountDownLatch(1);
        try (SearchIndex index = index("index")) {
            Note.find(index, Note.numbered(0, 100), "routine");
            awaitRequest();
        }

        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("repomem-catch-up"));
    }

    @Test
    void aFailedCatchUpSaysWhy() throws Exception {
        List<Note> corpus = Note.numbered(0, 100);
        endpoint.script.add(StandInEndpoint.reply(401, ""));
        try (SearchIndex index = index("index")) {
            while (remarks(index, corpus).get(0).contains("catching up")) {
                Thread.sleep(10);
            }

            assertThat(remarks(index, corpus)).singleElement().asString().endsWith("HTTP 401; check its key.");
        }
    }

    @Test
    void anotherWorktreeUsesTheCache() throws IOException {
        update("one", Note.numbered(0, 100));
        try (SearchIndex other = index("other")) {
            assertThat(remarks(other, Note.numbered(2, 102))).isEmpty();
        }

        assertThat(endpoint.embeddedNotes()).hasSize(102).doesNotHaveDuplicates();
    }

    @Test
    void vectorsAreKeptInTheIndexToo() throws IOException {
        update("index", Note.numbered(0, 100));
        for (Path file : cacheFiles()) {
            Files.delete(file);
        }
        try (SearchIndex index = index("index")) {
            assertThat(remarks(index, Note.numbered(0, 100))).isEmpty();
        }

        assertThat(endpoint.embeddedNotes()).hasSize(100);
    }

    @Test
    void manyVectorsAreSavedWithoutWaitingForClose() throws Exception {
        List<Note> corpus = Note.numbered(0, Catalog.QUICK_SIZE + 1);
        try (SearchIndex index = index("index");
                DiskIndex disk = new DiskIndex(
                        root.resolve("index"),
                        Embedder.endpoint(endpoint.url(""), "m", null).id())) {
            do {
                Note.find(index, corpus, "routine");
                Thread.sleep(50);
                disk.refresh();
            } while (disk.lacksVectors(corpus.get(0).key()));

            assertThat(disk.keys()).hasSameSizeAs(corpus).noneMatch(disk::lacksVectors);
        }
    }

    @Test
    void aTextThatWasComparedIsNotEmbeddedAgain() throws IOException {
        List<Note> after = Note.numbered(0, 4);
        try (SearchIndex index = index("index")) {
            index.similar(after.subList(0, 3), after.get(3).content(), note -> true, 3);
            assertThat(endpoint.embeddedNotes()).anyMatch(input -> input.contains("item3"));

            assertThat(remarks(index, after)).isEmpty();
        }

        assertThat(endpoint.embeddedNotes()).hasSize(4);
    }

    @Test
    void aTornCacheIsFilledAgainAndThenServes() throws IOException {
        update("first", Note.numbered(0, 20));
        for (Path file : cacheFiles()) {
            byte[] torn = Arrays.copyOf(Files.readAllBytes(file), 100);
            Files.write(file, torn);
            Files.write(file, new byte[300], APPEND);
        }

        update("second", Note.numbered(0, 20));
        update("third", Note.numbered(0, 20));

        assertThat(endpoint.embeddedNotes()).hasSize(40);
    }

    @Test
    void aCacheThatCannotBeWrittenStopsNothing() throws IOException {
        Files.writeString(root.resolve("vectors"), "in the way");
        try (SearchIndex index = index("index")) {
            assertThat(Note.find(index, List.of(CAR), "automobile")).containsExactly("car");
        }
    }

    @Test
    void twoProcessesEmbedEachTextOnce() throws Exception {
        endpoint.gate = new CountDownLatch(1);
        List<String> command =
                Searcher.java(Updater.class, root.toString(), endpoint.url("").toString());
        Subprocess other = Subprocess.start(new Sandbox(root).environment(root), command, new byte[0]);
        awaitRequest();

        try (SearchIndex index = index("here")) {
            index.update(Note.numbered(0, 200), (stage, done, total) -> {
                if (stage.contains("vectors")) {
                    endpoint.gate.countDown();
                }
            });
        }

        assertThat(other.await(Duration.ofMinutes(1)).succeeded()).isTrue();
        assertThat(endpoint.embeddedNotes()).hasSize(200);
    }

    static final class Updater {
        private Updater() {}

        public static void main(String[] arguments) throws IOException {
            try (SearchIndex index = index(Path.of(arguments[0]), "there", URI.create(arguments[1]))) {
                index.update(Note.numbered(0, 200), Progress.NONE);
            }
        }
    }

    private static SearchIndex index(Path root, String name, URI url) {
        return new SearchIndex(root.resolve(name), Embedder.endpoint(url, "m", null), root.resolve("vectors"));
    }

    private SearchIndex index(String name) {
        return index(root, name, endpoint.url(""));
    }

    private void update(String name, List<Note> corpus) throws IOException {
        try (SearchIndex index = index(name)) {
            index.update(corpus, Progress.NONE);
        }
    }

    private static List<String> remarks(SearchIndex index, List<Note> corpus) throws IOException {
        return index.search(corpus, "routine", note -> true, 10).remarks();
    }

    private void awaitRequest() throws InterruptedException {
        while (endpoint.requests.isEmpty()) {
            Thread.sleep(10);
        }
    }

    private List<Path> cacheFiles() throws IOException {
        try (Stream<Path> files = Files.list(root.resolve("vectors"))) {
            return files.toList();
        }
    }
}
