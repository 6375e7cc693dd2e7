package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Limits;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Speaks HTTP by hand, since a client library would not send these headers. */
class GuardsTest extends InRepository {
    private final List<URI> newLinks = new CopyOnWriteArrayList<>();
    private Memory memory;
    private LocalPage page;
    private URI link;
    private String host;
    private String origin;

    @BeforeEach
    void start() throws IOException {
        repo.entry("pool", "content: The pool stays small\n");
        memory = new Memory(new Places(repo.environment()).here(), repo.environment(), clock);
        page = LocalPage.start(memory, 0, newLinks::add);
        link = page.link();
        host = "Host: " + link.getAuthority();
        origin = "Origin: http://" + link.getAuthority();
    }

    @AfterEach
    void stop() throws IOException {
        page.close();
        memory.close();
    }

    @Test
    void aLinkLetsOneBrowserIn() throws IOException {
        assertThat(link.getHost()).isEqualTo("127.0.0.1");
        assertThat(get("?key=wrong", host)).startsWith("HTTP/1.1 403");
        assertThat(newLinks).isEmpty();

        String welcome = get("?" + link.getQuery(), host);

        assertThat(welcome).contains("Location: " + link.getPath() + "\r\n", "Path=" + link.getPath(), "HttpOnly");
        assertThat(get("", host, cookieIn(welcome))).contains("The pool stays small");
        assertThat(get("?" + link.getQuery(), host)).startsWith("HTTP/1.1 403").doesNotContain("Set-Cookie");
    }

    @Test
    void browsersThatAreTurnedAwayBringOneNewLinkToTheTerminal() throws IOException {
        enter();

        for (String view : List.of("", "entry?id=pool", "edit?id=pool", "agent", "review", "overview")) {
            assertThat(get(view, host, "Cookie: repomem=guess"))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("pool", "key=");
        }

        assertThat(newLinks).hasSize(1);
        assertThat(get("?" + newLinks.get(0).getQuery(), host)).contains("Set-Cookie");
    }

    @Test
    void aForeignHostIsRefusedAndDoesNotUseUpTheLink() throws IOException {
        String foreign = "Host: shop.example:" + link.getPort();

        assertThat(get("?" + link.getQuery(), foreign)).startsWith("HTTP/1.1 403");
        assertThat(get("", foreign, enter())).startsWith("HTTP/1.1 403");
    }

    @Test
    void onlyAPostFromThePageItselfChangesAnything() throws IOException {
        String cookie = enter();
        String form = "id=pool&version=" + memory.library().cards().get(0).version();

        for (String foreign : List.of("http://shop.example", "http://127.0.0.1:1", "null")) {
            assertThat(send("POST", "delete", form, host, cookie, "Origin: " + foreign))
                    .startsWith("HTTP/1.1 403");
        }
        assertThat(send("POST", "delete", form, host, cookie)).startsWith("HTTP/1.1 403");
        assertThat(send("POST", "delete", form, host, origin)).startsWith("HTTP/1.1 403");
        assertThat(send("PUT", "delete", "", host, cookie, origin)).startsWith("HTTP/1.1 405");
        assertThat(get("delete?" + form, host, cookie)).startsWith("HTTP/1.1 404");
        assertThat(repo.memoryFiles()).hasSize(1);

        assertThat(send("POST", "delete", form, host, cookie, origin)).startsWith("HTTP/1.1 303");
        assertThat(repo.memoryFiles()).isEmpty();
    }

    @Test
    void aPageMayLoadOnlyItsOwnFilesAndIsNotKept() throws IOException {
        assertThat(get("", host, enter()))
                .contains(
                        "Content-Security-Policy: default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';")
                .contains("frame-ancestors 'none'", "Cache-Control: no-store", "nosniff")
                .doesNotContain("unsafe-");
    }

    @Test
    void badInputIsRefusedWithItsCause() throws IOException {
        String cookie = enter();

        assertThat(get("?kind=poem", host, cookie)).startsWith("HTTP/1.1 400").contains("poem");
        assertThat(get("entry?id=nothing", host, cookie))
                .startsWith("HTTP/1.1 404")
                .contains("No entry has had");
        assertThat(get("?page=-3", host, cookie)).contains("The pool stays small");
        assertThat(send("POST", "edit", "content=%zz", host, cookie, origin)).contains("The form is garbled");
        assertThat(send("POST", "edit", "x".repeat(8 * Limits.FILE_BYTES), host, cookie, origin))
                .startsWith("HTTP/1.1 413");
    }

    private String enter() throws IOException {
        return cookieIn(get("?" + link.getQuery(), host));
    }

    private static String cookieIn(String answer) {
        return Pattern.compile("Cookie: [^;]+")
                .matcher(answer)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private String get(String view, String... headers) throws IOException {
        return send("GET", view, "", headers);
    }

    private String send(String method, String view, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(link.getHost(), link.getPort())) {
            String request = method + " " + link.getPath() + view + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                    + "\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
