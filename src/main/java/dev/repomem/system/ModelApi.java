package dev.repomem.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One route of an OpenAI-compatible API. Thread-safe. A failure's message goes on from "the endpoint", and never quotes
 * the key or the URL, which may hold one too.
 */
public final class ModelApi {
    private static final int ATTEMPTS = 3;
    private static final int LONGEST_RETRY_AFTER_SECONDS = 30;

    private final URI url;
    private final String path;
    private final String key;
    private @Nullable HttpClient client;

    /** A failure that may pass. */
    private static final class Setback extends IOException {
        private final Duration retryAfter;

        Setback(String message, Duration retryAfter) {
            super(message);
            this.retryAfter = retryAfter;
        }
    }

    /** Takes a server's address, its API's root or the whole URL of the route; the key may be empty. */
    public ModelApi(URI url, String route, String key) {
        String given = url.getRawPath() == null ? "" : url.getRawPath().replaceFirst("/$", "");
        this.url = url;
        this.path = given.isEmpty() ? "/v1" + route : given.endsWith(route) ? given : given + route;
        this.key = key.strip();
    }

    /** Returns the first JSON value in a text, or a missing node. */
    public static JsonNode parse(String text) {
        return Json.read(text.getBytes(UTF_8));
    }

    public String path() {
        return path;
    }

    /** As {@link #post}, three times if need be; the pause doubles for each. */
    public JsonNode postPatiently(Map<String, ?> body, Duration limit, Duration pause)
            throws IOException, InterruptedException {
        for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
            try {
                return post(body, limit);
            } catch (Setback setback) {
                Thread.sleep(Math.max(setback.retryAfter.toMillis(), pause.toMillis() << (attempt - 1)));
            }
        }
        return post(body, limit);
    }

    /** Returns the answer, which is a missing node if it is not JSON. */
    public JsonNode post(Map<String, ?> body, Duration limit) throws IOException, InterruptedException {
        // The request's own time-out would not cover a body that trickles in.
        Future<HttpResponse<byte[]>> exchange =
                client().sendAsync(request(body), HttpResponse.BodyHandlers.ofByteArray());
        HttpResponse<byte[]> response;
        try {
            response = exchange.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new Setback("did not answer within " + limit.toMillis() + " ms", Duration.ZERO);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new Setback("cannot be reached (" + cause.getClass().getSimpleName() + ")", Duration.ZERO);
        } finally {
            exchange.cancel(true);
        }
        int status = response.statusCode();
        if (status == 200) {
            return Json.read(response.body());
        }
        String message = "answered HTTP " + status + explanation(response);
        if (status == 408 || status == 429 || status >= 500) {
            String after = response.headers().firstValue("Retry-After").orElse("");
            int seconds = after.matches("[0-9]{1,9}") ? Integer.parseInt(after) : 0;
            throw new Setback(message, Duration.ofSeconds(Math.min(seconds, LONGEST_RETRY_AFTER_SECONDS)));
        }
        throw new IOException(message);
    }

    /** The client's daemon thread and connections end once it is unreachable. */
    public synchronized void release() {
        client = null;
    }

    private HttpRequest request(Map<String, ?> body) throws IOException {
        try {
            String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(url.getScheme() + "://" + url.getRawAuthority() + path + query))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
            return (key.isEmpty() ? request : request.header("Authorization", "Bearer " + key)).build();
        } catch (IllegalArgumentException quotesTheKey) {
            throw new IOException("needs an http or https URL, and a key without line breaks or special characters");
        }
    }

    /** A server's words may quote the key, even in part, so they are shown only where there is none. */
    private String explanation(HttpResponse<byte[]> response) {
        if (response.statusCode() == 401 || response.statusCode() == 403) {
            return "; check its key";
        }
        JsonNode error = Json.read(response.body()).path("error");
        String text = OneLine.of(error.path("message").asText(error.asText()), 200);
        boolean secret = !key.isEmpty() || url.getRawQuery() != null || url.getRawUserInfo() != null;
        return secret || text.isEmpty() ? "" : ": " + text;
    }

    private synchronized HttpClient client() {
        if (client == null) {
            // Redirects stay off, so the key goes nowhere else. Small servers choke on an offer of HTTP/2.
            client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        return client;
    }

    /** Apart, so that nothing loads Jackson before the first request. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();

        static JsonNode read(byte[] body) {
            try {
                return MAPPER.readTree(body);
            } catch (IOException notJson) {
                return MAPPER.missingNode();
            }
        }
    }
}
