package dev.repomem.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs against the overlay, the index on disk and PostgreSQL. */
@ParameterizedClass(name = "{0}, saved: {1}")
@MethodSource("backEnds")
class MatchingTest {
    private static final List<Note> NOTES = List.of(
            Note.of("decoy", "Size of the swimming pool", "The maximum is in main. See src, py, rm, rf and plain C."),
            Note.of("pool", "Connections run out", "Raise maximumPoolSize in the Hikari configuration."),
            Note.of("path", "Entry point", "The service starts in app/src/main.py."),
            Note.of("cpp", "Native parser", "It is written in C++ and built with CMake.", "toolchain"),
            Note.of("sharp", "Desktop client", "It is written in C#."),
            Note.of("rm", "Cleaning up", "Never run rm -rf on the uploads; MAX_RETRY_COUNT won't help."),
            Note.of("cafe", "Café résumé", "Die Straße ist gesperrt. Ошибка сборки."),
            Note.of("chinese", "部署", "部署前必须先运行数据库迁移"),
            Note.of("japanese", "メモ", "デプロイの前にデータベースを移行するDocker環境"),
            Note.of("deploy", "Deploying", "We deployed the migrations to Kubernetes on Friday."),
            Note.of("hamlet", "Quote", "To be, or not\n  to be; he said \"so\" => done. Who is it?"));

    @AutoClose
    private static final BackEnds BACK_ENDS = new BackEnds();

    private final BackEnds.Kind kind;
    private final boolean saved;
    private SearchIndex index;

    static Stream<Arguments> backEnds() {
        return Stream.concat(
                Stream.of(Arguments.of(BackEnds.Kind.LUCENE, true)),
                BackEnds.available().stream().map(kind -> Arguments.of(kind, false)));
    }

    MatchingTest(BackEnds.Kind kind, boolean saved) {
        this.kind = kind;
        this.saved = saved;
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        index = BACK_ENDS.open(kind, folder, Optional.empty());
    }

    @AfterEach
    void close() {
        index.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            maximumPoolSize     | pool
            maximumpoolsize     | pool
            MAXIMUM_POOL_SIZE   | pool
            maximum pool size   | pool
            maxRetryCount       | rm
            retry               | rm
            src/main.py         | path
            main.py             | path
            C++                 | cpp
            C#                  | sharp
            toolchain           | cpp
            rm -rf              | rm
            `rm -rf`            | rm
            cafe RESUME         | cafe
            cafe\u0301          | cafe
            strasse             | cafe
            ОШИБКА              | cafe
            ошбка               | cafe
            数据库              | chinese
            库                  | chinese
            データベース        | japanese
            ｄｏｃｋｅｒ        | japanese
            migrate deploys     | deploy
            migartions          | deploy
            configuraton        | pool
            kuberntes           | deploy
            kube                | deploy
            or not to be        | hamlet
            who is it           | hamlet
            =>                  | hamlet
            "                   | hamlet
            """)
    void findsFirst(String query, String expected) throws IOException {
        assertThat(Note.names(search(NOTES, query).hits())).first().isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "zeppelin", "*", "*:*", "zeppelin~2 AND (", "/.*/", "\\", "\ud800", "数学", "am"})
    void findsNothingThatIsNotThere(String query) throws IOException {
        assertThat(search(NOTES, query).hits()).isEmpty();
    }

    @Test
    void aVerbatimMatchBeatsHundredsOfHigherScores() throws IOException {
        List<Note> corpus = List.of(Note.of("exact", "Log", "filler ".repeat(200) + "Connection\nrefused by peer"));
        for (int i = 0; i < 300; i++) {
            corpus = Note.plus(corpus, Note.of("n" + i, "Peer connection", "The peer refused this connection " + i));
        }

        List<Hit<Note>> hits = search(corpus, "connection refused by peer").hits();

        assertThat(Note.names(hits)).hasSize(10).startsWith("exact");
        assertThat(hits).isSortedAccordingTo((a, b) -> Double.compare(b.score(), a.score()));
    }

    @Test
    void theSummaryWeighsMoreThanTheBody() throws IOException {
        List<Note> corpus = List.of(Note.of("body", "Queue", "Cache"), Note.of("summary", "Cache", "Queue"));

        assertThat(Note.names(search(corpus, "cache").hits())).containsExactly("summary", "body");
    }

    @Test
    void useBreaksOnlyNearTies() throws IOException {
        List<Note> corpus = List.of(
                Note.of("unused", "Queue", "Cache"),
                Note.of("used", "Stack", "Cache").muchUsed(),
                Note.of("better", "Cache", "Queue"));

        assertThat(Note.names(search(corpus, "caches").hits())).containsExactly("better", "used", "unused");
    }

    @Test
    void theFilterAppliesBeforeTheLimit() throws IOException {
        List<Note> corpus = Note.numbered(0, 100);
        search(corpus, "routine");

        Results<Note> results =
                index.search(corpus, "routine", note -> note.name().endsWith("9"), Integer.MAX_VALUE);

        assertThat(Note.names(results.hits())).hasSize(10).allMatch(name -> name.endsWith("9"));
    }

    @Test
    void theExcerptIsOneHarmlessLineAroundTheBestMatch() throws IOException {
        String body = "A proxy. " + "Some other words. ".repeat(40)
                + "The\u001b[31m proxy\n\ndrops\u202e large uploads. " + "More words. ".repeat(40);

        String excerpt = search(List.of(Note.of("a", "Summary", body)), "upload proxy")
                .hits()
                .get(0)
                .excerpt();

        assertThat(excerpt)
                .contains("The proxy drops large uploads.")
                .startsWith("…")
                .endsWith("…")
                .hasSizeLessThanOrEqualTo(160);
    }

    @Test
    void aMatchInTheSummaryShowsTheStartOfTheBody() throws IOException {
        assertThat(search(NOTES, "native").hits().get(0).excerpt())
                .isEqualTo("It is written in C++ and built with CMake.");
    }

    @Test
    void aLongQueryIsCutAndSaysSo() throws IOException {
        Results<Note> results = search(NOTES, "hikari " + "zeppelin ".repeat(100_000) + "friday");

        assertThat(Note.names(results.hits())).containsExactly("pool");
        assertThat(results.remarks()).containsExactly("Only the first 1000 characters of the query were used.");
    }

    @Test
    void aHugeEntryWithAGiantTokenIsSearchedToItsEnd() throws IOException {
        List<Note> corpus = Note.plus(NOTES, Note.of("huge", "Dump", "x".repeat(1 << 20) + " needle"));

        assertThat(search(corpus, "needle").hits().get(0).excerpt()).endsWith("x needle");
        assertThat(Note.names(search(corpus, "x".repeat(5000)).hits())).containsExactly("huge");
    }

    private Results<Note> search(List<Note> corpus, String query) throws IOException {
        if (saved) {
            index.update(corpus, Progress.NONE);
        }
        return index.search(corpus, query, note -> true, 10);
    }
}
