package dev.repomem.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An embeddings API on loopback. Its model counts words, and knows that an automobile is a car. */
public final class StandInEndpoint implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    public final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    /** Each takes the place of the model for one request. */
    public final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();

    /** Requests wait for it. */
    public volatile CountDownLatch gate = new CountDownLatch(0);

    public volatile int dimensions = 256;
    /** Makes all texts look alike, as larger models do. */
    public volatile float bias;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);

    public record Request(String path, String authorization, List<String> inputs) {}

    public StandInEndpoint() throws IOException {
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public static HttpHandler reply(int status, String body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        };
    }

    public URI url(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    /** Returns the passages of numbered notes that were asked for. */
    public List<String> embeddedNotes() {
        return requests.stream()
                .flatMap(request -> request.inputs().stream())
                .filter(input -> input.contains("about item"))
                .toList();
    }

    @Override
    public void close() {
        gate.countDown();
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            List<String> inputs = new ArrayList<>();
            JsonNode body = JSON.readTree(exchange.getRequestBody());
            body.path("input").forEach(input -> inputs.add(input.asText()));
            body.path("messages")
                    .forEach(message -> inputs.add(message.path("content").asText()));
            String authorization = exchange.getRequestHeaders().getFirst("Authorization");
            requests.add(new Request(exchange.getRequestURI().toString(), authorization, inputs));
            gate.await();
            HttpHandler scripted = script.poll();
            (scripted != null ? scripted : reply(200, embeddings(inputs))).handle(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** Answers in reverse order, which the API allows. */
    private String embeddings(List<String> inputs) throws IOException {
        List<Object> data = new ArrayList<>();
        for (int i = inputs.size() - 1; i >= 0; i--) {
            float[] counts = new float[dimensions];
            String[] words = inputs.get(i)
                    .toLowerCase(Locale.ROOT)
                    .replace("automobile", "car")
                    .split("\\W+", 0);
            for (String word : words) {
                counts[1 + Math.floorMod(word.hashCode(), dimensions - 1)]++;
            }
            counts[0] = bias * (float) Math.sqrt(words.length);
            data.add(Map.of("index", i, "embedding", counts));
        }
        return JSON.writeValueAsString(Map.of("data", data));
    }
}
