package dev.repomem.mcp;

import static dev.repomem.mcp.PipeClient.call;
import static dev.repomem.mcp.PipeClient.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only a server in a process of its own can show. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerProcessTest {
    private static final List<String> SERVER = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Xmx96m",
            "-cp",
            System.getProperty("java.class.path"),
            SampleTools.class.getName());

    private final List<ProcessHandle> started = new ArrayList<>();

    @AfterEach
    void endProcesses() {
        started.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    @SuppressWarnings("deprecation") // Roots are on their way out of the protocol, but hosts still offer them.
    void theSdkClientListsAndCallsToolsAndGivesItsRoots() {
        ServerParameters server = ServerParameters.builder(SERVER.get(0))
                .args(SERVER.subList(1, SERVER.size()))
                .build();
        try (McpSyncClient client = McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
                .capabilities(McpSchema.ClientCapabilities.builder().roots(true).build())
                .roots(new McpSchema.Root("file:///srv/my%20shop", "shop", null))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("repomem");
            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .containsExactly("echo", "roots", "hold", "crash");
            assertThat(client.callTool(new McpSchema.CallToolRequest("roots", Map.of(), null))
                            .content())
                    .extracting(content -> ((McpSchema.TextContent) content).text())
                    .containsExactly("[/srv/my shop]");
        }
    }

    @Test
    void aSignalLetsTheCallInHandFinishAndDropsTheRest() throws Exception {
        Process server = start(SERVER);
        send(server, call(1, "hold", "{'announce':true}") + "\n" + call(2, "echo", "{}"));
        assertThat(server.errorReader(UTF_8).lines().anyMatch("holding"::equals))
                .isTrue();

        server.toHandle().destroy();

        assertThat(server.inputReader(UTF_8).lines()).singleElement().asString().contains("released");
    }

    @Test
    void theServerEndsWithItsParentThoughItsInputIsOpen() throws Exception {
        // Java closes the pipes of a child that has died, so a cat on each side keeps the server's own open.
        List<String> parent = new ArrayList<>(List.of("sh", "-c", "\"$@\"; exit", "sh"));
        parent.addAll(SERVER);
        List<Process> chain = ProcessBuilder.startPipeline(List.of(
                new ProcessBuilder("cat"),
                new ProcessBuilder(parent).redirectError(ProcessBuilder.Redirect.DISCARD),
                new ProcessBuilder("cat")));
        chain.forEach(process -> started.add(process.toHandle()));
        BufferedReader replies = chain.get(2).inputReader(UTF_8);
        send(chain.get(0), request(1, "ping", "{}"));
        assertThat(replies.readLine()).contains("result");
        chain.get(1).children().forEach(started::add);

        chain.get(1).toHandle().destroyForcibly();

        assertThat(replies.readLine()).isNull();
        assertThat(chain.get(0).isAlive()).isTrue();
    }

    @Test
    void neitherALineNorABacklogLargerThanTheHeapExhaustsIt() throws Exception {
        Process server = start(SERVER);
        String mebibyte = "x".repeat(1 << 20);
        try (OutputStream input = server.getOutputStream()) {
            input.write("{\"params\":\"".getBytes(UTF_8));
            for (int i = 0; i < 128; i++) {
                input.write(mebibyte.getBytes(UTF_8));
            }
            send(server, "\",\"id\":\"huge\"}");
            // The unanswered question holds the first call up, while the others pile in behind it.
            send(server, request(0, "initialize", "{'protocolVersion':'2025-11-25','capabilities':{'roots':{}}}"));
            send(server, call(1, "roots", "{}"));
            String large = call(2, "echo", "{'text':'short','padding':'" + mebibyte + "'}");
            for (int i = 0; i < 128; i++) {
                send(server, large);
            }
        }

        List<String> replies = server.inputReader(UTF_8).lines().toList();
        assertThat(replies.get(0)).contains("\"id\":\"huge\"", "8 MiB");
        assertThat(replies).filteredOn(reply -> reply.contains("short")).hasSize(128);
        assertThat(server.waitFor()).isZero();
    }

    private Process start(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).start();
        started.add(process.toHandle());
        return process;
    }

    private static void send(Process process, String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }
}
