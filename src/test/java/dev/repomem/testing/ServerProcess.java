package dev.repomem.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A real server behind the real launcher, spoken to line by line. */
public final class ServerProcess implements AutoCloseable {
    public static final Path LAUNCHER = Path.of("bin/repomem").toAbsolutePath();

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final BufferedReader replies;
    private int nextId;

    public ServerProcess(Environment environment) throws IOException {
        this(LAUNCHER, environment);
    }

    public ServerProcess(Path launcher, Environment environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "serve")
                .directory(environment.workingDirectory().toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        process = builder.start();
        replies = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
        send(
                "initialize",
                Map.of(
                        "protocolVersion",
                        "2025-11-25",
                        "capabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "test", "version", "1")));
        assertThat(receive().at("/result/serverInfo/name").textValue()).isEqualTo("repomem");
    }

    /** Makes the launcher's class archive once, so that the many starts of the tests are quick. */
    public static void prepare(Sandbox sandbox) throws IOException {
        Subprocess.Result result = Subprocess.run(
                sandbox.environment(sandbox.root()), List.of(LAUNCHER.toString(), "--make-cds"), Duration.ofMinutes(5));
        assertThat(result.exitCode()).as(result.errors()).isZero();
    }

    public Process process() {
        return process;
    }

    public void send(String method, Object params) throws IOException {
        sendLine(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", nextId++, "method", method, "params", params)));
    }

    public void sendLine(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    public void sendCall(String tool, Map<String, Object> arguments) throws IOException {
        send("tools/call", Map.of("name", "memory_" + tool, "arguments", arguments));
    }

    /** Returns the next reply, or throws if the server has ended. */
    public JsonNode receive() throws IOException {
        String line = replies.readLine();
        if (line == null) {
            throw new IOException("The server has ended");
        }
        return JSON.readTree(line);
    }

    /** Returns the text of a call that must succeed. */
    public String call(String tool, Map<String, Object> arguments) throws IOException {
        sendCall(tool, arguments);
        JsonNode reply = receive();
        assertThat(reply.at("/result/isError").asBoolean()).as(reply.toString()).isFalse();
        return reply.at("/result/content/0/text").textValue();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
