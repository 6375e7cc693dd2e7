package dev.repomem.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A client of the HTTP server, with one token. Thread-safe. */
public final class HttpAgent {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final URI endpoint;
    private final Map<String, String> headers;

    public HttpAgent(URI endpoint, String token) {
        this(
                endpoint,
                Map.of(
                        "Authorization", "Bearer " + token,
                        "Content-Type", "application/json",
                        "Accept", "application/json, text/event-stream"));
    }

    private HttpAgent(URI endpoint, Map<String, String> headers) {
        this.endpoint = endpoint;
        this.headers = headers;
    }

    /** Returns a client that sends another value for a header, or none for null. */
    public HttpAgent with(String header, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.compute(header, (name, old) -> value);
        return new HttpAgent(endpoint, changed);
    }

    public HttpResponse<String> get(String path) throws IOException {
        return send("GET", path, HttpRequest.BodyPublishers.noBody());
    }

    public HttpResponse<String> post(String body) throws IOException {
        return send("POST", endpoint.getPath(), HttpRequest.BodyPublishers.ofString(body));
    }

    public HttpResponse<String> request(String method, Object params) throws IOException {
        return post(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params)));
    }

    public HttpResponse<String> attempt(String tool, Map<String, ?> arguments) throws IOException {
        return request("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    /** Returns the text of a call that must succeed. */
    public String call(String tool, Map<String, ?> arguments) throws IOException {
        HttpResponse<String> response = attempt(tool, arguments);
        JsonNode result = json(response).path("result");
        assertThat(result.path("isError").asBoolean(true)).as(response.body()).isFalse();
        return result.at("/content/0/text").textValue();
    }

    public List<String> toolNames() throws IOException {
        List<String> names = new ArrayList<>();
        json(request("tools/list", Map.of()))
                .at("/result/tools")
                .forEach(tool -> names.add(tool.get("name").asText()));
        return names;
    }

    public static JsonNode json(HttpResponse<String> response) throws IOException {
        return JSON.readTree(response.body());
    }

    public HttpResponse<String> send(String method, String path, HttpRequest.BodyPublisher body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.resolve(path))
                .method(method, body)
                .timeout(Duration.ofMinutes(2));
        headers.forEach(request::header);
        try {
            return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
