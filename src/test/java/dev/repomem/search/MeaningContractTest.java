package dev.repomem.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.StandInEndpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every back end does with vectors, and with a corpus that changes. */
@ParameterizedClass
@MethodSource("dev.repomem.search.BackEnds#available")
@Timeout(120)
class MeaningContractTest {
    private static final Note CAR = Note.of("car", "Car", "Car park");

    @AutoClose
    private static final BackEnds BACK_ENDS = new BackEnds();

    private final BackEnds.Kind kind;

    @AutoClose
    private final StandInEndpoint endpoint = new StandInEndpoint();

    /** A name of its own keeps each test from the vectors of the others. */
    @AutoClose
    private final Embedder model =
            Embedder.endpoint(endpoint.url(""), UUID.randomUUID().toString(), null);

    @TempDir
    Path root;

    MeaningContractTest(BackEnds.Kind kind) throws IOException {
        this.kind = kind;
    }

    @Test
    void answersFollowTheCorpusAtOnce() throws IOException {
        List<Note> before = Note.plus(Note.numbered(0, 5), CAR);
        List<Note> after = Note.plus(Note.numbered(0, 5), Note.of("car", "Bicycle", "Pedal it"));
        try (SearchIndex index = index("index")) {
            assertThat(Note.find(index, before, "automobile")).containsExactly("car");
            assertThat(Note.find(index, after, "automobile")).isEmpty();
            assertThat(Note.find(index, after, "pedal")).containsExactly("car");
            assertThat(Note.find(index, before, "pedal")).isEmpty();
        }
    }

    @Test
    void aFilterFindsWhatHundredsOfCloserTextsHide() throws IOException {
        List<Note> corpus = new ArrayList<>(List.of(Note.of("far", "Car wash", "Car wash opens late")));
        IntStream.range(0, 700).forEach(i -> corpus.add(Note.of("n" + i, "Car", "Car")));
        try (SearchIndex index = index("index")) {
            index.update(corpus, Progress.NONE);

            assertThat(Note.names(index.search(corpus, "automobile", corpus.get(0)::equals, 5)
                            .hits()))
                    .containsExactly("far");
        }
    }

    @Test
    void keywordsAnswerUntilALargeBacklogIsEmbedded() throws Exception {
        List<Note> corpus = Note.plus(Note.numbered(0, 60), CAR);
        try (SearchIndex index = index("index")) {
            Results<Note> first = index.search(corpus, "park", note -> true, 10);

            assertThat(Note.names(first.hits())).containsExactly("car");
            assertThat(first.remarks()).singleElement().asString().startsWith("Vectors are catching up");
            while (!Note.find(index, corpus, "automobile").contains("car")) {
                Thread.sleep(10);
            }
        }
        assertThat(endpoint.embeddedNotes()).hasSize(60);
    }

    @Test
    void similarAndRelevantTextsAreFound() throws IOException {
        List<Note> corpus = Note.plus(Note.numbered(0, 5), CAR);
        try (SearchIndex index = index("index")) {
            assertThat(Note.names(index.relevant(corpus, "automobile", Bar.ASKED, note -> true, 3)))
                    .containsExactly("car");
            assertThat(Note.names(index.similar(
                            corpus, new SearchText("Automobile", List.of(), "Automobile park"), note -> true, 3)))
                    .containsExactly("car");
        }
    }

    @Test
    void aModelThatChangesItsSizeLeavesKeywordsAndAReason() throws IOException {
        try (SearchIndex index = index("index")) {
            index.update(List.of(CAR), Progress.NONE);
            endpoint.dimensions = 64;

            Results<Note> results = index.search(List.of(CAR), "park", note -> true, 3);

            assertThat(Note.names(results.hits())).containsExactly("car");
            assertThat(results.remarks()).singleElement().asString().contains("have changed their size");
        }
    }

    @Test
    void aSearchOfSeveralProjectsEmbedsItsQueryOnce() throws IOException {
        try (SearchIndex one = index("one");
                SearchIndex other = index("other")) {
            assertThat(Note.find(one, List.of(CAR), "automobile")).containsExactly("car");
            assertThat(Note.find(other, Note.numbered(0, 3), "automobile")).isEmpty();
        }
        assertThat(endpoint.requests)
                .filteredOn(request -> request.inputs().contains("automobile"))
                .hasSize(1);
    }

    private SearchIndex index(String name) {
        return BACK_ENDS.open(kind, root.resolve(name), Optional.of(model));
    }
}
