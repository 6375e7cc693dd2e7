package dev.repomem.testing;

import dev.repomem.system.Environment;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** A real {@code serve --http} behind the real launcher, on a free port of loopback unless the options name one. */
public final class HttpServerProcess implements AutoCloseable {
    private static final String LISTENING = "\"event\":\"listening\".*\"url\":\"([^\"]+)\"";

    private final Program program;
    private final URI url;

    /** Returns once the server listens. */
    public HttpServerProcess(Environment environment, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(ServerProcess.LAUNCHER.toString(), "serve", "--http"));
        command.addAll(List.of(options));
        if (!command.contains("--port")) {
            command.addAll(List.of("--port", "0"));
        }
        program = new Program(environment, command.toArray(String[]::new));
        try {
            url = URI.create(program.await(LISTENING));
        } catch (AssertionError neverListened) {
            close();
            throw neverListened;
        }
    }

    public URI url() {
        return url;
    }

    public HttpAgent agent(String token) {
        return new HttpAgent(url, token);
    }

    public Process process() {
        return program.process();
    }

    /** Returns all that it has printed so far. */
    public String log() throws IOException {
        return program.output();
    }

    /** Kills it alone, as a crash would: a git that it started runs on. */
    @Override
    public void close() {
        process().destroyForcibly().onExit().join();
    }
}
