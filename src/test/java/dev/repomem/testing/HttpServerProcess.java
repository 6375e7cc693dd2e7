package dev.repomem.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real {@code serve --http} behind the real launcher, on a free port of loopback unless the options name one. */
public final class HttpServerProcess implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("\"event\":\"listening\".*\"url\":\"([^\"]+)\"");

    private final Path log;
    private final Process process;
    private final URI url;

    /** Returns once the server listens. */
    public HttpServerProcess(Environment environment, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(ServerProcess.LAUNCHER.toString(), "serve", "--http"));
        command.addAll(List.of(options));
        if (!command.contains("--port")) {
            command.addAll(List.of("--port", "0"));
        }
        log = Files.createTempFile(environment.home(), "server", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(environment.workingDirectory().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        process = builder.start();
        url = awaitUrl();
    }

    private URI awaitUrl() throws IOException, InterruptedException {
        for (int tries = 0; tries < 6_000 && !process.waitFor(20, TimeUnit.MILLISECONDS); tries++) {
            Matcher listening = LISTENING.matcher(log());
            if (listening.find()) {
                return URI.create(listening.group(1));
            }
        }
        close();
        throw new AssertionError("The server did not start: " + log());
    }

    public URI url() {
        return url;
    }

    public HttpAgent agent(String token) {
        return new HttpAgent(url, token);
    }

    public Process process() {
        return process;
    }

    /** Returns all that it has printed so far. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** Kills it. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
