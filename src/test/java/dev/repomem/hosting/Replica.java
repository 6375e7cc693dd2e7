package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.Environment;
import dev.repomem.testing.HttpAgent;
import dev.repomem.testing.HttpServerProcess;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One real server process with a home folder of its own. It keeps its clones, and not its port, over a restart. */
final class Replica implements AutoCloseable {
    private final Environment environment;
    private final Path list;
    private final String token;
    private final Set<Map<String, ?>> cutOff = ConcurrentHashMap.newKeySet();
    private HttpServerProcess server;
    private volatile HttpAgent agent;

    Replica(Environment environment, Path list, String token) {
        this.environment = environment;
        this.list = list;
        this.token = token;
    }

    void start() throws IOException, InterruptedException {
        server = new HttpServerProcess(environment, "--rate-limit=1000000", "--projects=" + list);
        HttpAgent started = server.agent(token);
        while (started.get("/readyz").statusCode() != 200) {
            Thread.sleep(50);
        }
        agent = started;
    }

    /** Returns the text of a call that succeeded, or nothing if the replica is away or behind, or its database is away. */
    Optional<String> attempt(String tool, Map<String, ?> arguments) {
        HttpAgent up = agent;
        try {
            if (up == null) {
                return Optional.empty();
            }
            HttpResponse<String> response = up.attempt(tool, arguments);
            if (response.statusCode() == 503) {
                return Optional.empty();
            }
            JsonNode result = HttpAgent.json(response).path("result");
            String text = result.at("/content/0/text").asText();
            if (result.path("isError").asBoolean(true)) {
                cutOff.add(arguments);
                assertThat(text)
                        .as(tool + arguments + response.body())
                        .containsAnyOf("The database cannot be reached", "may be missing");
                return Optional.empty();
            }
            return Optional.of(text).filter(reply -> !reply.contains("may be missing"));
        } catch (IOException killed) {
            cutOff.add(arguments);
            return Optional.empty();
        }
    }

    /** Tells whether a call with these arguments may have done its work without saying so. */
    boolean cutOff(Map<String, ?> arguments) {
        return cutOff.contains(arguments);
    }

    /** Kills the server, and with it the git commands that it is running, unless they are to outlive it. */
    void kill(boolean gitToo) {
        agent = null;
        Process process = server.process();
        List<ProcessHandle> children = gitToo ? process.descendants().toList() : List.of();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    @Override
    public void close() {
        if (server != null) {
            kill(true);
        }
    }
}
