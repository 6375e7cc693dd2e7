package dev.repomem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An agent saves a memory, git carries it, and a teammate's agent starts with it: all as {@code init} wired it. */
@Timeout(300)
class MainJobIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration LIMIT = Duration.ofMinutes(4);

    @Test
    void aTeammatesAgentStartsWithWhatOursSaved(@TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(Files.createDirectory(folder.resolve("mon équipe")));
        TestRepo ours = new TestRepo(sandbox, sandbox.root().resolve("le café"));
        Subprocess.Result init = Subprocess.run(
                sandbox.environment(sandbox.root()),
                List.of(
                        ServerProcess.LAUNCHER.toString(),
                        "init",
                        "--example",
                        "--host=claude",
                        ours.root().toString()),
                LIMIT);
        assertThat(init.exitCode()).as(init.text() + init.errors()).isZero();
        assertThat(init.text()).contains(".mcp.json", "handshake", "# Project memory (repomem)", "## Topics");
        assertThat(ours.tryGit("rev-parse", "--verify", "HEAD").succeeded()).isFalse();
        assertThat(new Shell(sandbox.environment(sandbox.home()), Clock.systemUTC())
                        .ok("search", "webhooks", "--project", "*"))
                .contains("(project: le café)");

        String saved;
        try (McpSyncClient client = connect(ours)) {
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .startsWith(
                            "memory_write",
                            "memory_get",
                            "memory_search",
                            "memory_read_lite",
                            "memory_read_all",
                            "memory_update",
                            "memory_delete");
            saved = call(
                    client,
                    "memory_write",
                    Map.of(
                            "content",
                            "The label printer wants ZPL at 203 dpi.",
                            "summary",
                            "Print parcel labels as ZPL",
                            "tags",
                            List.of("printing")));
        }
        String id = Agent.ids(saved).get(0);
        assertThat(ours.git("log", "--name-only", "--format=%s"))
                .isEqualTo("chore(memory): add Print parcel labels as ZPL\n\n" + ours.pathOf(id));

        TestRepo origin = sandbox.emptyRepo("origin.git", "--bare");
        ours.git("push", origin.root().toString(), "main");
        TestRepo theirs = sandbox.cloneOf(origin, "teammate");
        ours.git("add", ".");
        ours.git("commit", "-m", "Share the wiring");
        ours.git("push", origin.root().toString(), "main");
        theirs.git("pull");

        assertThat(sessionStart(theirs))
                .contains("- [→ " + id + "] Print parcel labels as ZPL [printing]\n", "printing (1)");
        try (McpSyncClient client = connect(theirs)) {
            assertThat(call(client, "memory_search", Map.of("query", "label printers")))
                    .startsWith("- [→ " + id + "]");
            assertThat(call(client, "memory_get", Map.of("id", id))).contains("by Test User", "ZPL at 203 dpi.");
        }
        assertThat(theirs.status()).isEmpty();

        String path = ours.pathOf(id);
        ours.commit(path, ours.read(path).replace("[printing]", "[printing, labels]"), "Tag it");
        theirs.commit(path, theirs.read(path).replace("[printing]", "[printing, zpl]"), "Tag it too");
        ours.git("pull", "--rebase", theirs.root().toString(), "main");
        assertThat(ours.read(path)).contains("tags: [printing, labels, zpl]");
    }

    private static McpSyncClient connect(TestRepo repo) throws IOException {
        JsonNode server = JSON.readTree(repo.read(".mcp.json")).at("/mcpServers/repomem");
        List<String> arguments = new ArrayList<>();
        server.get("args").forEach(argument -> arguments.add(argument.textValue()));
        ServerParameters parameters = ServerParameters.builder(
                        server.get("command").textValue())
                .args(arguments)
                .env(repo.environment().variables())
                .build();
        StdioClientTransport transport = new StdioClientTransport(parameters, new JacksonMcpJsonMapper(JSON)) {
            @Override
            protected ProcessBuilder getProcessBuilder() {
                ProcessBuilder builder =
                        new ProcessBuilder().directory(repo.root().toFile());
                builder.environment().clear();
                return builder;
            }
        };
        McpSyncClient client = McpClient.sync(transport)
                .requestTimeout(LIMIT)
                .initializationTimeout(LIMIT)
                .build();
        client.initialize();
        return client;
    }

    private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = client.callTool(
                McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
        assertThat(result.isError()).as(result.toString()).isNotEqualTo(true);
        return ((McpSchema.TextContent) result.content().get(0)).text();
    }

    private static String sessionStart(TestRepo repo) throws IOException {
        String command = JSON.readTree(repo.read(".claude/settings.json"))
                .at("/hooks/SessionStart/0/hooks/0/command")
                .textValue();
        byte[] event = JSON.writeValueAsBytes(Map.of(
                "hook_event_name",
                "SessionStart",
                "source",
                "startup",
                "cwd",
                repo.root().toString()));
        Subprocess.Result hook = Subprocess.start(repo.environment(), List.of("sh", "-c", command), event)
                .await(LIMIT);
        assertThat(hook.errors()).isEmpty();
        return JSON.readTree(hook.text())
                .at("/hookSpecificOutput/additionalContext")
                .textValue();
    }
}
