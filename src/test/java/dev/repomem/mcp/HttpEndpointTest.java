package dev.repomem.mcp;

import static dev.repomem.testing.HttpAgent.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.hosting.Caller;
import dev.repomem.hosting.Tokens;
import dev.repomem.http.JsonLog;
import dev.repomem.http.OwnNames;
import dev.repomem.http.RateLimit;
import dev.repomem.http.WebServer;
import dev.repomem.system.Environment;
import dev.repomem.testing.HttpAgent;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpEndpointTest {
    private static final String PING = "{\"jsonrpc\": \"2.0\", \"id\": 7, \"method\": \"ping\"}";
    private static final int PER_MINUTE = 20;
    private static final Clock STOPPED = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

    @TempDir
    static Path home;

    private static final SampleTools TOOLS = new SampleTools();
    private static final List<Caller> CALLERS = new CopyOnWriteArrayList<>();
    private static final ByteArrayOutputStream LOG = new ByteArrayOutputStream();
    private static final AtomicInteger TESTS = new AtomicInteger();
    private static Tokens tokens;
    private static WebServer server;

    private final String name = "caller " + TESTS.incrementAndGet();
    private final String token =
            tokens.create(new Tokens.Order(name, name, "a@example.test", List.of("shop"), Set.of()));
    private final HttpAgent agent = new HttpAgent(server.url(HttpEndpoint.PATH), token);

    HttpEndpointTest() throws IOException {}

    @BeforeAll
    static void startForAll() throws IOException {
        tokens = Tokens.in(Optional.empty(), new Environment(home, Map.of("HOME", home.toString())), STOPPED);
        server = start(TOOLS);
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    private static WebServer start(Toolbox tools) throws IOException {
        Function<Caller, Toolbox> toolboxes = caller -> {
            CALLERS.add(caller);
            return tools;
        };
        WebServer web = WebServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        web.start(
                new OwnNames(List.of()),
                new HttpEndpoint(tokens, toolboxes, new RateLimit(PER_MINUTE, STOPPED), "1.2.3"),
                new JsonLog(new PrintStream(LOG, true, UTF_8), STOPPED));
        return web;
    }

    @Test
    void aCallNeedsNoHandshakeAndRunsAsTheTokensCaller() throws IOException {
        assertThat(agent.call("echo", Map.of("text", "grüß → you"))).isEqualTo("grüß → you");
        assertThat(CALLERS.get(CALLERS.size() - 1).name()).isEqualTo(name);
        assertThat(agent.call("roots", Map.of())).isEqualTo("[]");
        assertThat(agent.toolNames()).containsExactly("echo", "roots", "hold", "crash");
    }

    @Test
    void aHandshakeStartsNoSession() throws IOException {
        HttpAgent newer = agent.with("MCP-Protocol-Version", "2099-01-01");
        HttpResponse<String> hello = newer.request("initialize", Map.of("protocolVersion", "2099-01-01"));
        HttpResponse<String> done = agent.post("{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}");

        assertThat(json(hello).at("/result/protocolVersion").asText()).isEqualTo("2025-11-25");
        assertThat(hello.headers().map()).doesNotContainKey("mcp-session-id");
        assertThat(done.statusCode()).isEqualTo(202);
        assertThat(done.body()).isEmpty();
        assertThat(newer.post(PING).statusCode()).isEqualTo(400);
        assertThat(agent.with("MCP-Protocol-Version", "2025-06-18").post(PING).body())
                .isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":7,\"result\":{}}\n");
    }

    @Test
    void whatIsNoMessageGetsTheStatusThatSaysWhy() throws IOException {
        assertThat(agent.get("/mcp").statusCode()).isEqualTo(405);
        assertThat(agent.get("/other").statusCode()).isEqualTo(404);
        assertThat(agent.with("Content-Type", "text/plain").post(PING).statusCode())
                .isEqualTo(415);
        assertThat(agent.with("Accept", "text/html").post(PING).statusCode()).isEqualTo(406);
        assertThat(agent.post("").statusCode()).isEqualTo(400);
        assertThat(agent.post("{\"id\": 3, ").body()).contains("\"id\":3", "-32700", "The body is not valid JSON");
        assertThat(agent.post("[" + PING + "]").body()).contains("Batches are not supported");
        assertThat(agent.with("Content-Type", "application/json; charset=utf-8")
                        .with("Accept", null)
                        .post(PING)
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void withoutALiveTokenNothingAnswers() throws IOException {
        assertThat(agent.with("Authorization", "bearer " + token).post(PING).statusCode())
                .isEqualTo(200);
        int asked = CALLERS.size();

        assertRefused(agent.with("Authorization", null));
        assertRefused(agent.with("Authorization", "Basic " + token));
        assertRefused(agent.with("Authorization", "Bearer " + token.toUpperCase(Locale.ROOT)));
        assertRefused(agent.with("Authorization", "Bearer rmem_" + "a".repeat(64)));
        tokens.revoke(name);
        assertRefused(agent);

        assertThat(CALLERS).hasSize(asked);
    }

    private void assertRefused(HttpAgent stranger) throws IOException {
        for (HttpResponse<String> response :
                List.of(stranger.post(PING), stranger.get("/"), stranger.get("/mcp?access_token=" + token))) {
            assertThat(response.statusCode()).isEqualTo(401);
            assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
                    .startsWith("Bearer ");
        }
    }

    @Test
    void tokensThatCannotBeReadAreAnOutageThatPasses() throws IOException {
        Path file = home.resolve(".repomem/server/tokens.json");
        String whole = Files.readString(file);
        Files.writeString(file, "{");
        HttpResponse<String> response = agent.post(PING);
        Files.writeString(file, whole);

        assertThat(response.statusCode()).isEqualTo(503);
        assertThat(response.body()).doesNotContain("tokens.json");
        assertThat(LOG.toString(UTF_8)).contains("tokens.json is damaged");
        assertThat(agent.post(PING).statusCode()).isEqualTo(200);
    }

    @Test
    void aMessagePastTheSizeLimitGets413() throws IOException {
        String longest = PING + " ".repeat(MessageReader.MAX_LINE_BYTES - PING.length());

        HttpResponse<String> response = agent.post(longest + " ");

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("8 MiB");
        assertThat(agent.post(longest).statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, false, application/json, 401",
        "other.test, true, application/json, 403",
        "localhost, true, application/json, 413",
        "localhost, true, text/plain, 415"
    })
    void aClientThatSendsAllBeforeItReadsGetsItsRefusal(String host, boolean known, String type, int status)
            throws IOException {
        byte[] body = new byte[2 * MessageReader.MAX_LINE_BYTES];
        String head = "POST /mcp HTTP/1.1\r\nHost: " + host + "\r\nContent-Type: " + type + "\r\n"
                + (known ? "Authorization: Bearer " + token + "\r\n" : "");
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.url("/").getPort())) {
            OutputStream out = socket.getOutputStream();
            out.write((head + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(body.length) + "\r\n")
                    .getBytes(UTF_8));
            out.write(body);
            out.write("\r\n0\r\n\r\n".getBytes(UTF_8));
            out.write((head + "Connection: close\r\nContent-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
            out.write(body);

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8).lines())
                    .filteredOn(line -> line.startsWith("HTTP/1.1 " + status))
                    .hasSize(2);
        }
    }

    @Test
    void smallBodiesOfUndeclaredLengthDoNotCountAsLarge() throws Exception {
        byte[] hold = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"hold\"}}"
                .getBytes(UTF_8);
        int many = 10;
        int before = TOOLS.calls.get();
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<HttpResponse<String>>> held = IntStream.range(0, many)
                .mapToObj(i -> threads.submit(() -> postInChunks(hold)))
                .toList();
        threads.shutdown();
        while (TOOLS.calls.get() < before + many && held.stream().noneMatch(Future::isDone)) {
            Thread.sleep(5);
        }
        HttpResponse<String> large = postInChunks((PING + " ".repeat(100_000)).getBytes(UTF_8));
        TOOLS.gate.release(many);

        assertThat(large.statusCode()).isEqualTo(200);
        for (Future<HttpResponse<String>> response : held) {
            assertThat(response.get().body()).contains("released");
        }
    }

    private HttpResponse<String> postInChunks(byte[] body) throws IOException {
        return agent.send(
                "POST", "/mcp", HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
    }

    @Test
    void aBodyThatIsHeldBackDoesNotOutliveItsToken() throws Exception {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.url("/").getPort())) {
            String head = String.join(
                    "\r\n",
                    "POST /mcp HTTP/1.1",
                    "Host: localhost",
                    "Authorization: Bearer " + token,
                    "Content-Type: application/json",
                    "Content-Length: " + PING.length(),
                    "Expect: 100-continue",
                    "Connection: close",
                    "\r\n");
            socket.getOutputStream().write(head.getBytes(UTF_8));
            BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            assertThat(reply.readLine()).isEqualTo("HTTP/1.1 100 Continue");

            tokens.revoke(name);
            Thread.sleep(20);
            socket.getOutputStream().write(PING.getBytes(UTF_8));

            assertThat(reply.lines()).contains("HTTP/1.1 401 Unauthorized");
        }
    }

    @Test
    void aTokenPastItsRateGets429() throws IOException {
        for (int i = 0; i < PER_MINUTE; i++) {
            agent.call("echo", Map.of());
        }
        int calls = TOOLS.calls.get();

        HttpResponse<String> response = agent.attempt("echo", Map.of());

        assertThat(response.statusCode()).isEqualTo(429);
        assertThat(response.headers().firstValue("Retry-After")).contains("3");
        assertThat(TOOLS.calls).hasValue(calls);
        String other = tokens.create(new Tokens.Order("b", "b", "b@example.test", List.of("shop"), Set.of()));
        assertThat(agent.with("Authorization", "Bearer " + other).post(PING).statusCode())
                .isEqualTo(200);
    }

    @Test
    void theLogSaysWhoCalledWhatAndNothingThatTheySent() throws IOException {
        LOG.reset();
        agent.call("echo", Map.of("text", "hunter2", "project", "shop"));
        agent.attempt("crash", Map.of("project", "hunter2"));
        agent.attempt("hunter2", Map.of());
        agent.request("hunter2", Map.of());
        agent.get("/" + token);

        String log = LOG.toString(UTF_8).replaceAll("\"ms\":\\d+", "\"ms\":0");
        assertThat(log).hasLineCount(5).doesNotContain("hunter2", "rmem_").startsWith("""
                {"time":"1970-01-01T00:00:00Z","level":"info","event":"request","caller":"%s","failed":false,\
                "method":"POST","ms":0,"peer":"127.0.0.1","project":"shop","rpc":"tools/call","status":200,"tool":"echo"}
                """.formatted(name));
    }

    @Test
    void stoppingFinishesTheCallInHandAndTakesNoMore() throws Exception {
        SampleTools tools = new SampleTools();
        WebServer stopping = start(tools);
        URI url = stopping.url(HttpEndpoint.PATH);
        ExecutorService threads = Executors.newCachedThreadPool();
        Future<String> held = threads.submit(() -> new HttpAgent(url, token).call("hold", Map.of()));
        while (tools.calls.get() == 0 && !held.isDone()) {
            Thread.sleep(5);
        }

        Future<?> stopped;
        try (Socket idle = new Socket(url.getHost(), url.getPort())) {
            // Connections are taken in order, so an answer on a later one shows that the server has this one.
            assertThat(new HttpAgent(url, token).post(PING).statusCode()).isEqualTo(200);
            stopped = threads.submit(() -> {
                stopping.close();
                return null;
            });
            // It is dropped for its silence, and the held call's connection has been silent for longer.
            idle.getInputStream().readAllBytes();
        }

        assertThatThrownBy(() -> new Socket(url.getHost(), url.getPort()).close())
                .isInstanceOf(ConnectException.class);
        assertThat(stopped).isNotDone();
        tools.gate.release();
        assertThat(held.get()).isEqualTo("released");
        stopped.get();
        threads.shutdown();
    }
}
