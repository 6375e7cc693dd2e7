package dev.repomem.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class IndexFolderTest {
    private static final int MANY = 4 * Catalog.OVERLAY_SIZE;

    @TempDir
    Path root;

    private Path folder;

    @BeforeEach
    void nameFolder() {
        folder = root.resolve("index");
    }

    @Test
    void anUnusedIndexCreatesNothing() {
        new SearchIndex(folder).close();

        assertThat(folder).doesNotExist();
    }

    @Test
    void theNextProcessReadsOnlyWhatIsNew() throws IOException {
        assertFinds(Note.numbered(0, 20), 7);
        List<Note> later = Note.numbered(1, 21);

        assertFinds(later, 20);

        assertThat(later).filteredOn(note -> note.reads().get() > 0).containsExactly(later.get(19));
    }

    @Test
    void aLargeCorpusIsSavedWithoutWaitingForClose() throws IOException {
        try (SearchIndex first = new SearchIndex(folder)) {
            Note.find(first, Note.numbered(0, MANY), "routine");

            assertIsSaved(MANY);
        }
    }

    @Test
    void everyAnswerEqualsThatOfAFreshIndexOfTheSameCorpus() throws IOException {
        long seed = new Random().nextLong();
        Random random = new Random(seed);
        try (SearchIndex one = new SearchIndex(folder);
                SearchIndex other = new SearchIndex(folder)) {
            for (int round = 0; round < 15; round++) {
                int from = random.nextInt(300);
                List<Note> corpus = Note.numbered(from, from + random.nextInt(300));
                String query = "filler item" + random.nextInt(400);
                SearchIndex used = random.nextBoolean() ? one : other;
                try (SearchIndex fresh = new SearchIndex(root.resolve("fresh" + round))) {
                    assertThat(used.search(corpus, query, note -> true, 10))
                            .as("seed %d, round %d", seed, round)
                            .isEqualTo(fresh.search(corpus, query, note -> true, 10));
                }
            }
        }
    }

    @Test
    void anItemWhoseTextHasVanishedIsLeftOut() throws IOException {
        Searchable vanished = new Searchable() {
            @Override
            public String key() {
                return "vanished";
            }

            @Override
            public Optional<SearchText> text() {
                return Optional.empty();
            }
        };
        Note kept = Note.of("kept", "What is this", "Text");
        try (SearchIndex index = new SearchIndex(folder)) {
            assertThat(index.search(List.of(vanished, kept), "what is", item -> true, 10)
                            .hits())
                    .extracting(Hit::item)
                    .containsExactly(kept);
        }
    }

    @Test
    void damageToAnyFileIsNoticedAndRepaired() throws IOException {
        long seed = new Random().nextLong();
        Random random = new Random(seed);
        assertFinds(Note.numbered(0, 20), 7);
        for (int round = 0; round < 24; round++) {
            Path file = indexFiles().get(round % indexFiles().size());
            byte[] bytes = Files.readAllBytes(file);
            switch (round / 3 % 4) {
                case 0 -> Files.delete(file);
                case 1 -> Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
                default -> {
                    bytes[random.nextInt(bytes.length)] ^= 1;
                    Files.write(file, bytes);
                }
            }
            List<Note> corpus = Note.numbered(0, 20);

            assertFinds(corpus, 7);

            assertThat(corpus)
                    .as("seed %d, %s", seed, file)
                    .allMatch(note -> note.reads().get() > 0);
            assertIsSaved(20);
        }
    }

    @Test
    void anIndexTruncatedWhileOpenStillAnswers() throws IOException {
        List<Note> corpus = Note.numbered(0, MANY);
        try (SearchIndex index = new SearchIndex(folder)) {
            Note.find(index, corpus, "item1");
            for (Path file : indexFiles()) {
                Files.write(file, new byte[0]);
            }

            assertThat(Note.find(index, corpus, "item300")).startsWith("n300");
        }
        assertIsSaved(MANY);
    }

    @Test
    void anIndexOfAnotherFormatIsRebuilt() throws IOException {
        assertFinds(Note.numbered(0, 20), 7);
        try (Directory directory = new NIOFSDirectory(folder);
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            writer.setLiveCommitData(Map.of("format", "0").entrySet());
        }
        List<Note> corpus = Note.numbered(0, 20);

        assertFinds(corpus, 7);

        assertThat(corpus).allMatch(note -> note.reads().get() > 0);
        assertIsSaved(20);
    }

    @Test
    void anotherWriterStopsNoSearchAndSavingResumesAfterIt() throws IOException {
        try (SearchIndex index = new SearchIndex(folder)) {
            try (Directory directory = new NIOFSDirectory(folder);
                    IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
                assertThat(Note.find(index, Note.numbered(0, MANY), "item300")).startsWith("n300");
                assertThat(writer.isOpen()).isTrue();
            }
        }
        assertIsSaved(MANY);
    }

    @Test
    void aFolderThatCannotBeMadeStillAnswersButFailsAnUpdate() throws IOException {
        Files.writeString(folder, "in the way");

        assertFinds(Note.numbered(0, MANY), 300);
        try (SearchIndex index = new SearchIndex(folder)) {
            assertThatIOException().isThrownBy(() -> index.update(Note.numbered(0, 3), Progress.NONE));
        }
    }

    @Test
    void aDiskThatFillsUpStillAnswers() throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 8; exec \"$@\"", "sh"));
        command.addAll(Searcher.command(folder, MANY, 1));

        Subprocess.Result result = Subprocess.run(environment(), command, Duration.ofMinutes(2));

        assertThat(result.errors()).isEmpty();
        assertThat(result.text()).isEqualTo("n" + (MANY - 1));
        assertThat(indexFiles()).noneMatch(file -> file.getFileName().toString().startsWith("segments"));
    }

    @Test
    void wordsThatAllOfALargeStoreHoldsMakeNoEntrySimilar() throws IOException {
        List<Note> corpus = Note.numbered(0, 1_200);
        try (SearchIndex index = new SearchIndex(folder)) {
            index.update(corpus, Progress.NONE);

            assertThat(Note.names(index.similar(corpus, corpus.get(70).content(), note -> true, 3)))
                    .containsExactly("n70");
        }
    }

    @Test
    @Timeout(120)
    void lookingForSimilarEntriesLeavesAMissingIndexToTheBackground() throws Exception {
        Note old = Note.of("old", "Use npm", "Use npm");
        List<Note> corpus = Note.plus(Note.numbered(0, 2 * Catalog.QUICK_SIZE), old);
        SearchText draft = new SearchText("Use pnpm, not npm", List.of(), "Use pnpm, not npm");
        try (SearchIndex index = new SearchIndex(folder)) {
            assertThat(index.similar(corpus, draft, note -> true, 3)).isEmpty();

            while (index.similar(corpus, draft, note -> true, 3).isEmpty()) {
                Thread.sleep(10);
            }
            assertThat(Note.names(index.similar(corpus, draft, note -> true, 3)))
                    .containsExactly("old");
        }
    }

    @Test
    void updateReportsItsProgressToTheEnd() throws IOException {
        List<Integer> done = new ArrayList<>();
        try (SearchIndex index = new SearchIndex(folder)) {
            index.update(Note.numbered(0, MANY), (stage, count, total) -> done.add(count));
        }

        assertThat(done).isSorted().endsWith(MANY);
        assertIsSaved(MANY);
    }

    @Test
    void processesShareTheFolderSilentlyWhileOneIsKilled() throws Exception {
        Process killed = new ProcessBuilder(Searcher.command(folder, 900, 10_000)).start();
        Subprocess survivor;
        try {
            survivor = Subprocess.start(environment(), Searcher.command(folder, 300, 8), new byte[0]);
            assertThat(killed.inputReader().lines().limit(3)).containsExactly("n899", "n900", "n901");
        } finally {
            killed.destroyForcibly().waitFor();
        }
        Subprocess.Result result = survivor.await(Duration.ofMinutes(2));

        assertThat(result.errors()).isEmpty();
        assertThat(result.text()).isEqualTo("n299\nn300\nn301\nn302\nn303\nn304\nn305\nn306");
        assertFinds(Note.numbered(0, MANY), 400);
        assertIsSaved(MANY);
    }

    private Environment environment() throws IOException {
        return new Sandbox(root).environment(root);
    }

    private void assertFinds(List<Note> corpus, int number) throws IOException {
        try (SearchIndex index = new SearchIndex(folder)) {
            assertThat(Note.find(index, corpus, "item" + number)).startsWith("n" + number);
        }
    }

    private void assertIsSaved(int size) throws IOException {
        List<Note> corpus = Note.numbered(0, size);
        assertFinds(corpus, size - 1);
        assertThat(Note.totalReads(corpus)).isZero();
    }

    private List<Path> indexFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.endsWith(IndexWriter.WRITE_LOCK_NAME))
                    .sorted()
                    .toList();
        }
    }
}
