package dev.repomem.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.ModelApi;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks an OpenAI-compatible embeddings API. Messages name its host only, since a URL too may hold a credential. */
final class EndpointEmbedder extends Embedder {
    private static final int BATCH_SIZE = 16;
    private static final List<String> UNRELATED = List.of(
            "The build fails when the cache folder is missing.",
            "Invoices are rounded to whole cents before tax.",
            "Ask the design team before changing the logo.",
            "Mobile users cannot scroll the settings page.");

    private final URI url;
    private final String model;
    private final ModelApi api;
    private final Timing timing;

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

    EndpointEmbedder(URI url, String model, @Nullable String key, Timing timing) {
        this.url = url;
        this.model = model;
        this.api = new ModelApi(url, "/embeddings", key == null ? "" : key);
        this.timing = timing;
    }

    @Override
    String id() {
        return model + " at " + url.getHost() + ":" + url.getPort() + api.path();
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
    public void close() {
        api.release();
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
            Map<String, ?> body = Map.of("model", model, "input", texts);
            JsonNode answer = patience == Patience.BRIEF
                    ? api.post(body, timing.brief())
                    : api.postPatiently(body, timing.patient(), timing.pause());
            List<Vector> vectors = vectors(answer.path("data"), texts.size());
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
}
