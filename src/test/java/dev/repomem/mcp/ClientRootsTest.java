package dev.repomem.mcp;

import static dev.repomem.mcp.PipeClient.call;
import static dev.repomem.mcp.PipeClient.notification;
import static dev.repomem.mcp.PipeClient.request;
import static dev.repomem.mcp.PipeClient.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ClientRootsTest {
    private final SampleTools tools = new SampleTools();
    private PipeClient client;

    @BeforeEach
    void connect() throws IOException {
        client = new PipeClient(tools);
        client.ask(request(0, "initialize", "{'protocolVersion':'2025-11-25','capabilities':{'roots':{}}}"));
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file:///srv/caf%C3%A9%20shop | [/srv/café shop]
            file:///srv/café shop        | [/srv/café shop]
            file:///srv/c++/100%         | [/srv/c++/100%]
            file:///srv/c++%23/          | [/srv/c++#]
            FILE://localhost/srv/shop    | [/srv/shop]
            file:/srv/shop               | [/srv/shop]
            file://elsewhere/srv/shop    | []
            file:///srv/%00              | []
            untitled:/srv/shop           | []
            """)
    void onlyLocalFoldersAreRoots(String uri, String folders) throws IOException {
        answer(client.ask(notification("initialized")), uri);

        assertThat(rootsSeenByATool()).isEqualTo(folders);
    }

    @Test
    void rootsAreKeptUntilTheClientSaysTheyChanged() throws IOException {
        answer(client.ask(notification("initialized")), "file:///old");
        assertThat(rootsSeenByATool()).isEqualTo("[/old]");
        assertThat(rootsSeenByATool()).isEqualTo("[/old]");

        answer(client.ask(notification("roots/list_changed")), "file:///new");

        assertThat(rootsSeenByATool()).isEqualTo("[/new]");
    }

    @Test
    void aQueuedCallKeepsTheRootsOfItsArrival() throws IOException {
        answer(client.ask(notification("initialized")), "file:///old");
        client.send(call(1, "hold", "{}"));
        client.send(call(2, "roots", "{}"));
        answer(client.ask(notification("roots/list_changed")), "file:///new");
        client.send(call(3, "roots", "{}"));
        tools.gate.release();

        assertThat(client.finish()).extracting(PipeClient::textOf).containsExactly("released", "[/old]", "[/new]");
    }

    @Test
    void theFirstCallAsksIfTheHandshakeWasNotFinished() throws IOException {
        answer(client.ask(call(1, "roots", "{}")), "file:///shop");

        assertThat(textOf(client.receive())).isEqualTo("[/shop]");
    }

    @Test
    void aClientWithoutRootsIsNotAsked() throws IOException {
        client.ask(request(1, "initialize", "{'protocolVersion':'2025-11-25','capabilities':{}}"));
        client.send(notification("initialized"));

        assertThat(rootsSeenByATool()).isEqualTo("[]");
    }

    @Test
    void anAnswerStuckBehindAFullQueueBlocksNothingAndIsUsedOnceItArrives() throws IOException {
        JsonNode question = client.ask(notification("initialized"));
        client.send(call(1, "roots", "{}"));
        String large = "{'text':'short','padding':'" + "x".repeat(3 << 20) + "'}";
        for (int id = 2; id <= 6; id++) {
            client.send(call(id, "echo", large));
        }
        answer(question, "file:///late");
        client.send(call(7, "roots", "{}"));

        assertThat(client.finish())
                .extracting(PipeClient::textOf)
                .containsExactly("[]", "short", "short", "short", "short", "short", "[/late]");
    }

    @Test
    void anErrorOrTheEndOfInputReleasesAWaitingCall() {
        List<String> ids = new ArrayList<>();
        ClientRoots roots = offeredRoots(ids, Duration.ofDays(1));

        Supplier<List<Path>> refused = roots.current();
        roots.receive(new Message.Response(ids.get(0), null));
        assertThat(refused.get()).isEmpty();

        roots.refresh();
        roots.inputEnded();
        assertThat(roots.current().get()).isEmpty();
    }

    /** Were each call to wait, the whole would outlast the class's time limit many times over. */
    @Test
    void aSilentClientIsAskedAndWaitedForOnce() {
        List<String> ids = new ArrayList<>();
        ClientRoots roots = offeredRoots(ids, Duration.ofMillis(200));

        for (int i = 0; i < 10_000; i++) {
            assertThat(roots.current().get()).isEmpty();
        }
        assertThat(ids).hasSize(1);
    }

    private static ClientRoots offeredRoots(List<String> sentIds, Duration patience) {
        ClientRoots roots = new ClientRoots(sentIds::add, patience);
        roots.initialize(Map.of("capabilities", Map.of("roots", Map.of())));
        return roots;
    }

    private void answer(JsonNode question, String uri) throws IOException {
        assertThat(question.get("method").asText()).isEqualTo("roots/list");
        client.send("{'jsonrpc':'2.0','id':" + question.get("id") + ",'result':{'roots':[7,{'uri':'" + uri + "'}]}}");
    }

    private String rootsSeenByATool() throws IOException {
        return textOf(client.ask(call(9, "roots", "{}")));
    }
}
