package dev.repomem.search;

import static dev.repomem.testing.StandInEndpoint.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.repomem.search.EndpointEmbedder.Timing;
import dev.repomem.testing.StandInEndpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    private static final String KEY = "made-up-key";
    private static final Duration AMPLE = Duration.ofMinutes(1);
    private static final List<Note> NOTES =
            List.of(Note.of("bike", "Bicycle", "Pedal it"), Note.of("car", "Car", "Car park"));

    @TempDir
    Path root;

    @AutoClose
    private StandInEndpoint endpoint;

    @BeforeEach
    void start() throws IOException {
        endpoint = new StandInEndpoint();
    }

    @Test
    void findsByTheEndpointsVectors() throws IOException {
        assertThat(Note.names(search(embedder("m"), "automobile").hits())).containsExactly("car");
        assertThat(endpoint.requests)
                .allMatch(request -> request.authorization().equals("Bearer " + KEY));
    }

    @Test
    void aModelThatFindsEverythingAlikeStillTellsWhatIsUnrelated() throws IOException {
        endpoint.bias = 1;

        assertThat(Note.names(search(embedder("m"), "automobile").hits())).containsExactly("car");
    }

    @ParameterizedTest
    @CsvSource({"'', /v1/embeddings", "/v1/, /v1/embeddings", "/api/embeddings?v=2, /api/embeddings?v=2"})
    void completesTheUrl(String given, String asked) {
        assertThat(Embedder.endpoint(endpoint.url(given), "nomic-embed-text", null)
                        .problem())
                .isEmpty();

        assertThat(endpoint.requests)
                .containsExactly(new StandInEndpoint.Request(asked, null, List.of("search_query: test")));
    }

    @Test
    void updateSendsBatchesAndRetriesSetbacks() throws IOException {
        endpoint.script.addAll(List.of(reply(503, ""), reply(429, "")));

        update(embedder("m"), Note.numbered(0, 60));

        assertThat(endpoint.embeddedNotes().stream().distinct()).hasSize(60);
        assertThat(endpoint.requests)
                .hasSizeLessThan(12)
                .allMatch(request -> request.inputs().size() <= 16);
    }

    @Test
    void updateGivesUpAfterThreeTriesAndKeepsTheWords() throws IOException {
        endpoint.script.addAll(List.of(reply(500, ""), reply(500, ""), reply(500, "")));

        assertThatIOException()
                .isThrownBy(() -> update(embedder("m"), Note.numbered(0, 2)))
                .withMessage(
                        "Only keywords were indexed, because the embeddings endpoint at 127.0.0.1 answered HTTP 500");

        assertThat(endpoint.requests).hasSize(3);
        List<Note> corpus = Note.numbered(0, 2);
        try (SearchIndex index = new SearchIndex(root.resolve("index"))) {
            assertThat(Note.find(index, corpus, "item1")).startsWith("n1");
        }
        assertThat(Note.totalReads(corpus)).isZero();
    }

    @Test
    void aSilentEndpointIsWaitedForOnceAndKeywordsAnswer() throws IOException {
        endpoint.gate = new CountDownLatch(1);
        Embedder impatient = new EndpointEmbedder(
                endpoint.url(""), "m", null, new Timing(Duration.ofMillis(50), AMPLE, Duration.ZERO, AMPLE));

        Results<Note> results = search(impatient, "pedal");
        endpoint.gate.countDown();

        assertThat(Note.names(results.hits())).containsExactly("bike");
        assertThat(results.remarks())
                .containsExactly("Only keywords were searched, because the embeddings endpoint at 127.0.0.1"
                        + " did not answer within 50 ms.");
        assertThat(impatient.problem()).get().asString().contains("did not answer");
    }

    @Test
    void searchByMeaningReturnsWithTheEndpoint() throws IOException {
        Embedder embedder = embedder("m");
        endpoint.script.add(reply(503, ""));

        assertThat(search(embedder, "automobile").hits()).isEmpty();
        assertThat(Note.names(search(embedder, "automobile").hits())).containsExactly("car");
    }

    @ParameterizedTest
    @ValueSource(ints = {302, 400, 401, 500})
    void aRefusalNeverShowsTheKey(int status) {
        endpoint.script.add(reply(status, "{\"error\": {\"message\": \"Bad key " + KEY + "\"}}"));

        assertThat(embedder("m").problem())
                .get()
                .asString()
                .contains("HTTP " + status)
                .doesNotContain("made-up");
    }

    @Test
    void aKeyThatCannotBeSentIsNotShown() {
        assertThat(Embedder.endpoint(endpoint.url(""), "m", KEY + "\nx").problem())
                .get()
                .asString()
                .contains("line breaks")
                .doesNotContain(KEY);
    }

    @Test
    void withoutAKeyTheServersReasonIsShown() {
        endpoint.script.add(reply(404, "{\"error\": \"model not found,\\n pull it first\"}"));

        assertThat(Embedder.endpoint(endpoint.url(""), "m", null).problem())
                .contains("the embeddings endpoint at 127.0.0.1 answered HTTP 404: model not found, pull it first");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>",
                "{\"data\": []}",
                "{\"data\": [{\"embedding\": [\"x\"]}]}",
                "{\"data\": [{\"embedding\": [1e99]}]}",
                "{\"data\": [{\"index\": 7, \"embedding\": [1]}]}"
            })
    void aMalformedAnswerIsAProblem(String body) {
        endpoint.script.add(reply(200, body));

        assertThat(embedder("m").problem()).get().asString().endsWith("one embedding for each text");
    }

    @Test
    void anotherModelEmbedsAgainAndTheFirstIsNotForgotten() throws IOException {
        update(embedder("first"), Note.numbered(0, 5));
        endpoint.dimensions = 100;
        update(embedder("second"), Note.numbered(0, 5));
        update(embedder("first"), Note.numbered(0, 5));

        assertThat(endpoint.embeddedNotes()).hasSize(10);
    }

    @Test
    void aModelSwappedUnderItsNameFallsBackToKeywords() throws IOException {
        update(embedder("m"), NOTES);
        endpoint.dimensions = 100;

        Results<Note> results = search(embedder("m"), "pedal");

        assertThat(Note.names(results.hits())).containsExactly("bike");
        assertThat(results.remarks()).singleElement().asString().contains("changed their size");
    }

    private Embedder embedder(String model) {
        return new EndpointEmbedder(
                endpoint.url("/v1"), model, KEY, new Timing(AMPLE, AMPLE, Duration.ZERO, Duration.ZERO));
    }

    private SearchIndex index(Embedder embedder) {
        return new SearchIndex(root.resolve("index"), embedder, root.resolve("vectors"));
    }

    private Results<Note> search(Embedder embedder, String query) throws IOException {
        try (SearchIndex index = index(embedder)) {
            return index.search(NOTES, query, note -> true, 10);
        }
    }

    private void update(Embedder embedder, List<Note> corpus) throws IOException {
        try (SearchIndex index = index(embedder)) {
            index.update(corpus, Progress.NONE);
        }
    }
}
