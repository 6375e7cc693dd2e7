package dev.repomem.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Runs the hook in a server's clone as Claude Code does, each time in a new session. Answers are what it would inject. */
record HookCalls(Server server) {
    private static final int LISTEN_MILLIS = 30_000;
    private static final int POLL_MILLIS = 20;

    Path project() {
        return server.environment().workingDirectory();
    }

    /** Starts the clone's server, and returns once it takes the hooks' questions. */
    Connection startServer() throws IOException, InterruptedException {
        Connection connection = server.start();
        for (int waited = 0; !isListening(); waited += POLL_MILLIS) {
            if (waited > LISTEN_MILLIS) {
                connection.close();
                throw new UserError("The server in " + project() + " opened no socket for the hooks");
            }
            Thread.sleep(POLL_MILLIS);
        }
        return connection;
    }

    Answer prompt(String text) throws IOException {
        return run("UserPromptSubmit", Map.of("prompt", text));
    }

    Answer beforeCommand(String command) throws IOException {
        return run("PreToolUse", Map.of("tool_name", "Bash", "tool_input", Map.of("command", command)));
    }

    Answer afterFailure(String command, String error) throws IOException {
        return run(
                "PostToolUseFailure",
                Map.of("tool_name", "Bash", "tool_input", Map.of("command", command), "error", error));
    }

    Answer afterRead(String path) throws IOException {
        Map<String, String> input = Map.of("file_path", project().resolve(path).toString());
        return run("PostToolUse", Map.of("tool_name", "Read", "tool_input", input));
    }

    private boolean isListening() throws IOException {
        Path addresses = project().resolve(".git/repomem/cache/servers");
        try (Stream<Path> files = Files.isDirectory(addresses) ? Files.list(addresses) : Stream.of()) {
            return files.findAny().isPresent();
        }
    }

    private Answer run(String name, Map<String, Object> fields) throws IOException {
        Map<String, Object> event = new HashMap<>(fields);
        event.put("hook_event_name", name);
        event.put("session_id", UUID.randomUUID().toString());
        event.put("cwd", project().toString());
        Answer output = Answer.of(
                server.environment(),
                List.of(server.command().get(0), "hook", "claude"),
                Connection.JSON.writeValueAsBytes(event));
        JsonNode said = Connection.JSON.readTree(output.text()).path("hookSpecificOutput");
        return new Answer(
                said.path("additionalContext").asText()
                        + said.path("permissionDecisionReason").asText(),
                output.millis());
    }
}
