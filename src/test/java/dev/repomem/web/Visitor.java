package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Starts the page in process, opens its link, and uses it as a browser without scripts would. */
final class Visitor implements AutoCloseable {
    private final HttpClient client = HttpClient.newBuilder()
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final Memory memory;
    private final LocalPage server;
    private final URI link;
    private int status;

    Visitor(Environment environment, Clock clock) throws IOException {
        memory = new Memory(new Places(environment).here(), environment, clock);
        server = LocalPage.start(memory, 0, another -> {});
        link = server.link();
        open(link.toString());
    }

    /** Returns the status of the last answer. */
    int status() {
        return status;
    }

    Document open(String address) throws IOException {
        return send(HttpRequest.newBuilder(link.resolve(address)));
    }

    /** Presses the first button with a label. Takes the names and values of what is typed before that. */
    Document press(Element within, String label, String... typed) throws IOException {
        Element button = within.select("button").stream()
                .filter(one -> one.text().equals(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No button '" + label + "' in: " + within.text()));
        Element form = button.closest("form");
        Map<String, String> fields = new LinkedHashMap<>();
        form.select("input, textarea, select").forEach(field -> fields.put(field.attr("name"), valueOf(field)));
        fields.put(button.attr("name"), button.attr("value"));
        for (int i = 0; i < typed.length; i += 2) {
            assertThat(fields.put(typed[i], typed[i + 1])).as(typed[i]).isNotNull();
        }
        String body = fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().replace("\n", "\r\n"), UTF_8))
                .collect(Collectors.joining("&"));
        String action = button.hasAttr("formaction") ? button.attr("formaction") : form.attr("action");
        return send(HttpRequest.newBuilder(link.resolve(action))
                .header("Origin", "http://" + link.getAuthority())
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    static String valueOf(Element field) {
        return switch (field.tagName()) {
            case "textarea" -> field.wholeText().replaceFirst("^\n", "");
            case "select" -> field.expectFirst("[selected]").attr("value");
            default -> field.attr("value");
        };
    }

    private Document send(HttpRequest.Builder request) throws IOException {
        try {
            HttpResponse<String> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            status = answer.statusCode();
            assertThat(status).as(answer.body()).isLessThan(500);
            return Jsoup.parse(answer.body());
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        memory.close();
    }
}
