package dev.repomem.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.Environment;
import dev.repomem.system.OneLine;
import dev.repomem.system.UserError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running MCP server, and a bare client that adds next to nothing to the times it takes. */
final class Connection implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int REPLY_LIMIT_MINUTES = 10;

    record Call(String tool, Map<String, Object> arguments) {}

    private record Reply(JsonNode result, long sent, long received) {}

    private final Path log;
    private final long launched;
    private final Process process;
    private final BufferedReader lines;
    private int requests;
    private long lastReceived;

    private Connection(ProcessBuilder builder, Path log) throws IOException {
        this.log = log;
        this.launched = System.nanoTime();
        this.process = builder.start();
        this.lines = process.inputReader(UTF_8);
    }

    /** Starts a server, and returns once it has listed its tools. Its stderr goes to a log in its home. */
    static Connection open(Environment environment, List<String> command) throws IOException {
        Path log = environment.home().resolve("server.log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(environment.workingDirectory().toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        Connection connection = new Connection(builder, log);
        try {
            connection.greet();
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    /** Returns the text of a call's result, and the time from sending the request to reading the reply's last byte. */
    Answer call(Call call) throws IOException {
        Reply reply = request("tools/call", Map.of("name", call.tool(), "arguments", call.arguments()));
        String text = reply.result().at("/content/0/text").asText();
        if (reply.result().path("isError").asBoolean()) {
            throw new UserError(call.tool() + " failed: " + text);
        }
        return new Answer(text, (reply.received() - reply.sent()) / 1e6);
    }

    double millisFromLaunchToLastReply() {
        return (lastReceived - launched) / 1e6;
    }

    double residentMegabytes() throws IOException {
        return Machine.megabytes(process.pid(), "VmRSS");
    }

    double peakMegabytes() throws IOException {
        return Machine.megabytes(process.pid(), "VmHWM");
    }

    private void greet() throws IOException {
        request(
                "initialize",
                Map.of(
                        "protocolVersion", "2025-06-18",
                        "capabilities", Map.of(),
                        "clientInfo", Map.of("name", "benchmark", "version", "1")));
        send(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "method", "notifications/initialized")));
        if (request("tools/list", Map.of()).result().path("tools").isEmpty()) {
            throw new UserError("A server lists no tools").withHint("See " + log);
        }
    }

    private Reply request(String method, Map<String, Object> params) throws IOException {
        int id = ++requests;
        String request =
                JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
        CompletableFuture<Void> answered = new CompletableFuture<>();
        CompletableFuture<Void> unused = answered.orTimeout(REPLY_LIMIT_MINUTES, TimeUnit.MINUTES)
                .exceptionally(late -> {
                    process.destroyForcibly();
                    return null;
                });
        long sent = System.nanoTime();
        send(request);
        String line = lines.readLine();
        lastReceived = System.nanoTime();
        answered.complete(null);
        if (line == null) {
            throw new UserError("A server did not answer " + OneLine.of(request, 200)).withHint("See " + log);
        }
        JsonNode reply = JSON.readTree(line);
        if (reply.path("id").asInt() != id || !reply.has("result")) {
            throw new UserError("A server answered " + method + " with " + OneLine.of(line, 500));
        }
        return new Reply(reply.get("result"), sent, lastReceived);
    }

    private void send(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Waits for the server's end, so that it takes nothing from the next one measured. */
    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            if (!process.waitFor(1, TimeUnit.MINUTES)) {
                throw new UserError("A server went on after its input had closed").withHint("See " + log);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            process.destroyForcibly();
        }
    }
}
