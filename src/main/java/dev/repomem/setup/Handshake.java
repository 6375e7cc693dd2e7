package dev.repomem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.Causes;
import dev.repomem.system.OneLine;
import dev.repomem.system.Subprocess;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Starts the MCP server as a host would, and asks for its tools. */
final class Handshake {
    /** As long as Claude Code waits for a server. */
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private static final String REQUESTS = """
            {"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-11-25",\
            "capabilities":{},"clientInfo":{"name":"repomem-setup","version":"1"}}}
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            {"jsonrpc":"2.0","id":"tools","method":"tools/list"}
            """;

    private Handshake() {}

    static Check check(Site site) {
        try {
            Subprocess.Result result = Subprocess.start(
                            site.environment().in(site.root()), JsonServer.command(), REQUESTS.getBytes(UTF_8))
                    .await(LIMIT);
            return Check.ok("The MCP server answers a handshake and lists " + countTools(result) + " tools");
        } catch (IOException e) {
            return Check.failed(
                    "The MCP handshake failed: " + Causes.of(e),
                    "Run bin/repomem init from a checkout to install again; repomem serve shows the server's errors.");
        }
    }

    private static int countTools(Subprocess.Result result) throws IOException {
        if (!result.succeeded()) {
            throw new IOException(Causes.of(result));
        }
        Map<String, JsonText> replies = new HashMap<>();
        for (String line : result.text().lines().toList()) {
            try {
                JsonText message = JsonText.parse(line);
                replies.put(message.at("/id").asText(), message);
            } catch (IOException e) {
                throw new IOException("the server printed a line that is not JSON: " + OneLine.of(line, 120), e);
            }
        }
        JsonText hello = replies.get("hello");
        JsonText tools = replies.get("tools");
        if (hello == null || tools == null) {
            throw new IOException("the server did not answer");
        }
        JsonNode list = tools.at("/result/tools");
        if (!hello.at("/result/serverInfo/name").asText().equals("repomem") || list.isEmpty()) {
            throw new IOException("the answer is not repomem's name and tools");
        }
        return list.size();
    }
}
