package dev.repomem.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.system.UserError;
import dev.repomem.testing.TestClock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebServerTest {
    private static final ByteArrayOutputStream LOG = new ByteArrayOutputStream();
    private static final AtomicBoolean READY = new AtomicBoolean();
    private static WebServer server;

    @BeforeAll
    static void start() throws IOException {
        server = WebServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Route route = call -> {
            if (call.path().equals("/crash")) {
                throw new IllegalStateException("hunter2");
            }
            return call.body(10).map(body -> HttpReply.text(200, "reached")).orElse(HttpReply.empty(413));
        };
        server.start(
                new OwnNames(List.of("Memory.example.test")),
                new Health(READY::get, route),
                new JsonLog(new PrintStream(LOG, true, UTF_8), new TestClock()));
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    /** Java's client will not send another Host. */
    private static String send(String head, String body) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.url("/").getPort())) {
            socket.getOutputStream()
                    .write(((head + "\nConnection: close\n\n").replace("\n", "\r\n") + body).getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String get(String path) throws IOException {
        return send("GET " + path + " HTTP/1.1\nHost: localhost", "");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8000, , 200",
        "[::1]:8000, , 200",
        "memory.EXAMPLE.test, , 200",
        "memory.example.test, https://memory.example.test, 200",
        "127.0.0.1:8000, http://localhost:8000, 200",
        "other.test, , 403",
        "localhost.other.test, , 403",
        "other.test:8000, http://other.test:8000, 403",
        "localhost:8000, http://other.test:8000, 403",
        "localhost:8000, http://localhost:3000, 403",
        "localhost:8000, http://localhost:8000@other.test, 403",
        "localhost:8000, null, 403",
        "localhost:8000, '', 403"
    })
    void onlyOwnHostsAndOriginsReachTheRoute(String host, String origin, int status) throws IOException {
        String reply = send("GET / HTTP/1.1\nHost: " + host + (origin == null ? "" : "\nOrigin: " + origin), "");

        assertThat(reply).startsWith("HTTP/1.1 " + status).doesNotContain("Access-Control", "Jetty");
        assertThat(reply.contains("reached")).isEqualTo(status == 200);
    }

    @Test
    void theAddressThatAClientConnectedToCountsHoweverItIsSpelled() {
        OwnNames names = new OwnNames(List.of());
        String connected = "[2001:db8:0:0:0:0:0:7]";

        assertThat(names.allowsHost("[2001:db8::7]:8737", connected)).isTrue();
        assertThat(names.allowsHost("[2001:db8::8]:8737", connected)).isFalse();
        assertThat(names.allowsHost("[dead.beef]", connected)).isFalse();
    }

    @Test
    void aServerIsAliveBeforeItIsReady() throws IOException {
        assertThat(get("/healthz")).startsWith("HTTP/1.1 200").endsWith("ok\n");
        assertThat(get("/readyz")).startsWith("HTTP/1.1 503");
        READY.set(true);
        assertThat(get("/readyz")).startsWith("HTTP/1.1 200");
    }

    @Test
    void aBodyCountsHoweverItIsSent() throws IOException {
        String post = "POST / HTTP/1.1\nHost: localhost\n";

        assertThat(send(post + "Content-Length: 10", "0123456789")).startsWith("HTTP/1.1 200");
        assertThat(send(post + "Content-Length: 11", "0123456789a")).startsWith("HTTP/1.1 413");
        assertThat(send(post + "Content-Length: 11\nExpect: 100-continue", "")).startsWith("HTTP/1.1 413");
        assertThat(send(post + "Transfer-Encoding: chunked", "b\r\n0123456789a\r\n0\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
        assertThat(send(post + "Content-Length: 10", "01234")).startsWith("HTTP/1.1 400");
    }

    @Test
    void neitherAFailureNorTheLogQuotesTheRequest() throws IOException {
        String replies = get("/crash?hunter2")
                + get("/hunter2/%zz")
                + send("hunter2 /hunter2 HTTP/1.1\nHost: hunter2", "")
                + send("GET / HTTP/1.1\nHost: localhost\nCookie: " + "hunter2".repeat(2_000), "");

        assertThat(replies)
                .containsSubsequence("1.1 500", "1.1 400", "1.1 403", "1.1 431")
                .doesNotContain("hunter2");
        assertThat(LOG.toString(UTF_8))
                .contains("\"bug\":\"java.lang.IllegalStateException\"", "\"status\":431")
                .doesNotContain("hunter2");
    }

    @Test
    void aBusyPortOrABadNameIsExplained() {
        InetSocketAddress taken = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), server.url("/").getPort());

        assertThatThrownBy(() -> WebServer.bind(taken))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("in use");
        assertThatThrownBy(() -> new OwnNames(List.of("https://memory.example.test")))
                .hasMessageContaining("not a host name");
    }
}
