package dev.repomem.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repomem.system.OneLine;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Asks an OpenAI-compatible embeddings API. Messages name its host only, since a URL too may hold a credential. */
final class EndpointEmbedder extends Embedder {
    private static final int BATCH_SIZE = 16;
    private static final int ATTEMPTS = 3;
    private static final int LONGEST_RETRY_AFTER_SECONDS = 30;
    private static final List<String> UNRELATED = List.of(
            "The build fails when the cache folder is missing.",
            "Invoices are rounded to whole cents before tax.",
            "Ask the design team before changing the logo.",
            "Mobile users cannot scroll the settings page.");

    private final URI url;
    private final String model;
    private final String key;
    private final Timing timing;

    private @Nullable HttpClient client;
    private volatile @Nullable Failure failure;
    private volatile float baseline = Float.NaN;

    /**
     * The limits on waiting.
     *
     * @param pause before the first retry; it doubles for each
     * @param rest how long after a failure a waiting caller is refused at once, so that not every search times out
     */
    record Timing(Duration brief, Duration patient, Duration pause, Duration rest) {
        static final Timing DEFAULT = new Timing(
                Duration.ofSeconds(5), Duration.ofSeconds(60), Duration.ofMillis(500), Duration.ofSeconds(30));
    }

    private record Failure(String message, long atNanos) {}

    /** A failure that may pass. */
    private static final class Setback extends IOException {
        private final Duration retryAfter;

        Setback(String message, Duration retryAfter) {
            super(message);
            this.retryAfter = retryAfter;
        }
    }

    EndpointEmbedder(URI url, String model, @Nullable String key, Timing timing) {
        this.url = url;
        this.model = model;
        this.key = key == null ? "" : key.strip();
        this.timing = timing;
    }

    @Override
    String id() {
        return model + " at " + url.getHost() + ":" + url.getPort() + path();
    }

    @Override
    int batchSize() {
        return BATCH_SIZE;
    }

    @Override
    List<Vector> embed(List<String> passages, Patience patience) throws IOException {
        return ask(
                passages.stream().map(text -> task("search_document: ") + text).toList(), patience);
    }

    @Override
    Vector embedQuery(String query) throws IOException {
        return ask(List.of(task("search_query: ") + query), Patience.BRIEF).get(0);
    }

    @Override
    float baseline() throws IOException {
        if (Float.isNaN(baseline)) {
            List<Vector> vectors = embed(UNRELATED, Patience.BRIEF);
            float sum = 0;
            for (int i = 0; i < vectors.size(); i++) {
                sum += vectors.get(i).cosine(vectors.get((i + 1) % vectors.size()));
            }
            baseline = Math.max(0, Math.min(0.9f, sum / vectors.size() - 0.05f));
        }
        return baseline;
    }

    @Override
    public synchronized void close() {
        // The client's daemon thread and connections end once it is unreachable.
        client = null;
    }

    /** Nomic's models are trained to be told what a text is for. */
    private String task(String prefix) {
        return model.contains("nomic-embed") ? prefix : "";
    }

    private List<Vector> ask(List<String> texts, Patience patience) throws IOException {
        Failure last = failure;
        if (patience == Patience.BRIEF
                && last != null
                && System.nanoTime() - last.atNanos() < timing.rest().toNanos()) {
            throw new IOException(last.message());
        }
        try {
            List<Vector> vectors = patience == Patience.BRIEF ? post(texts, timing.brief()) : retry(texts);
            failure = null;
            return vectors;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("embedding was interrupted");
        } catch (IOException e) {
            String message = "the embeddings endpoint at " + url.getHost() + " " + e.getMessage();
            failure = new Failure(message, System.nanoTime());
            throw new IOException(message);
        }
    }

    private List<Vector> retry(List<String> texts) throws IOException, InterruptedException {
        for (int attempt = 1; attempt < ATTEMPTS; attempt++) {
            try {
                return post(texts, timing.patient());
            } catch (Setback setback) {
                Thread.sleep(
                        Math.max(setback.retryAfter.toMillis(), timing.pause().toMillis() << (attempt - 1)));
            }
        }
        return post(texts, timing.patient());
    }

    private List<Vector> post(List<String> texts, Duration limit) throws IOException, InterruptedException {
        // The request's own time-out would not cover a body that trickles in.
        Future<HttpResponse<byte[]>> exchange =
                client().sendAsync(request(texts), HttpResponse.BodyHandlers.ofByteArray());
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
            return vectors(Json.read(response.body()).path("data"), texts.size());
        }
        String message = "answered HTTP " + status + explanation(response);
        if (status == 408 || status == 429 || status >= 500) {
            String after = response.headers().firstValue("Retry-After").orElse("");
            int seconds = after.matches("[0-9]{1,9}") ? Integer.parseInt(after) : 0;
            throw new Setback(message, Duration.ofSeconds(Math.min(seconds, LONGEST_RETRY_AFTER_SECONDS)));
        }
        throw new IOException(message);
    }

    private HttpRequest request(List<String> texts) throws IOException {
        ObjectNode body = Json.MAPPER.createObjectNode().put("model", model);
        texts.forEach(body.putArray("input")::add);
        try {
            String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(url.getScheme() + "://" + url.getRawAuthority() + path() + query))
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
            return (key.isEmpty() ? request : request.header("Authorization", "Bearer " + key)).build();
        } catch (IllegalArgumentException quotesTheKey) {
            throw new IOException("needs an http or https URL, and a key without line breaks or special characters");
        }
    }

    private String path() {
        String path = url.getRawPath() == null ? "" : url.getRawPath().replaceFirst("/$", "");
        return path.isEmpty() ? "/v1/embeddings" : path.endsWith("/embeddings") ? path : path + "/embeddings";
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

    private static List<Vector> vectors(JsonNode data, int count) throws IOException {
        Vector[] vectors = new Vector[count];
        for (int i = 0; data.isArray() && data.size() == count && i < count; i++) {
            JsonNode numbers = data.get(i).path("embedding");
            int index = data.get(i).path("index").asInt(i);
            float[] embedding = new float[numbers.size()];
            boolean sound = embedding.length > 0
                    && embedding.length == data.get(0).path("embedding").size();
            for (int j = 0; j < embedding.length; j++) {
                embedding[j] = numbers.path(j).floatValue();
                sound &= numbers.path(j).isNumber() && Float.isFinite(embedding[j]);
            }
            if (sound && index >= 0 && index < count) {
                vectors[index] = Vector.of(embedding);
            }
        }
        if (Arrays.asList(vectors).contains(null)) {
            throw new IOException("did not answer with one embedding for each text");
        }
        return List.of(vectors);
    }

    private synchronized HttpClient client() {
        if (client == null) {
            // Redirects stay off, so the key goes nowhere else. Small servers choke on an offer of HTTP/2.
            client =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        }
        return client;
    }

    /** Apart, so that making an embedder does not load Jackson. */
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
