package dev.repomem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real servers, several at once and killed without warning. */
@Timeout(300)
class RobustnessIT extends InRepository {
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void prepareLauncher() throws IOException {
        ServerProcess.prepare(sandbox);
    }

    @AfterEach
    void stopThreads() {
        threads.shutdownNow();
    }

    private void inProcesses(int count, Job job) throws Exception {
        List<Callable<Void>> jobs = IntStream.range(0, count)
                .<Callable<Void>>mapToObj(number -> () -> {
                    try (ServerProcess server = new ServerProcess(repo.environment())) {
                        job.run(number, server);
                    }
                    return null;
                })
                .toList();
        for (Future<Void> done : threads.invokeAll(jobs)) {
            done.get();
        }
    }

    private interface Job {
        void run(int number, ServerProcess server) throws IOException;
    }

    private void assertAllIsCommitted() throws IOException {
        shell().ok("commit");
        assertThat(repo.status()).isEmpty();
        Subprocess.Result fsck = repo.tryGit("fsck", "--strict", "--no-dangling");
        assertThat(fsck.succeeded()).isTrue();
        assertThat(fsck.text() + fsck.errors()).isEmpty();
    }

    @Test
    void eightProcessesWriteTwentyFiveEntriesEachIntoAnEmptyStore() throws Exception {
        inProcesses(8, (number, server) -> {
            for (int i = 0; i < 25; i++) {
                server.call("write", Map.of("content", "Note " + i + " of writer " + number));
            }
        });

        assertAllIsCommitted();
        assertThat(repo.git("ls-files", ".memory").lines()).hasSize(200);
        assertThat(agent.lite()).hasSize(200).doesNotHaveDuplicates();
    }

    @Test
    void twoProcessesUpdateOneEntryAndNeitherLosesAnUpdate() throws Exception {
        String id = agent.write("Shared");

        inProcesses(2, (number, server) -> {
            String field = number == 0 ? "why" : "apply";
            for (int i = 0; i < 15; i++) {
                server.call("update", Map.of("id", id, field, "round " + i));
                assertThat(server.call("get", Map.of("id", id))).containsIgnoringCase(field + ": round " + i);
            }
        });

        assertAllIsCommitted();
        assertThat(repo.read(repo.pathOf(id))).contains("why: round 14", "apply: round 14");
    }

    @Test
    void aKilledWriterLosesNoAcknowledgedEntryAndBlocksNobody() throws Exception {
        long seed = Long.getLong("seed", 1);
        Random random = new Random(seed);
        List<String> acknowledged = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("kills", 12); round++) {
            String prefix = "Round " + round + " note ";
            try (ServerProcess server = new ServerProcess(repo.environment())) {
                acknowledged.add(Agent.ids(server.call("write", Map.of("content", prefix + "first")))
                        .get(0));
                Future<List<String>> writing = threads.submit(() -> writeUntilKilled(server, prefix));
                Thread.sleep(random.nextInt(150));
                server.process().toHandle().destroyForcibly();
                acknowledged.addAll(writing.get());
            }
            assertThat(repo.memoryFiles()).as("seed " + seed).allMatch(path -> path.endsWith(".yaml"));
            assertThat(agent.call("read_lite")).as("seed " + seed).doesNotContain("Cannot read");
        }

        assertThat(agent.save("After the last kill")).contains("\ncommitted ");
        assertAllIsCommitted();
        assertThat(agent.lite()).as("seed " + seed).containsAll(acknowledged).hasSameSizeAs(repo.memoryFiles());
    }

    private static List<String> writeUntilKilled(ServerProcess server, String prefix) {
        List<String> ids = new ArrayList<>();
        try {
            while (true) {
                String content = prefix + ids.size() + "\n\n" + "Some more text.\n".repeat(500);
                ids.add(Agent.ids(server.call("write", Map.of("content", content)))
                        .get(0));
            }
        } catch (IOException killed) {
            return ids;
        }
    }

    @Test
    void twoThousandPipelinedCallsAreAnsweredThoughStdinClosesRightAfterThem() throws Exception {
        try (ServerProcess server = new ServerProcess(repo.environment())) {
            Future<?> sending = threads.submit(() -> {
                for (int i = 0; i < 2_000; i++) {
                    server.sendCall(
                            i % 100 == 0 ? "write" : "search",
                            Map.of(i % 100 == 0 ? "content" : "query", "topic" + i / 100));
                }
                server.process().getOutputStream().close();
                return null;
            });

            for (int i = 0; i < 2_000; i++) {
                JsonNode reply = server.receive();
                assertThat(reply.get("id").intValue()).isEqualTo(i + 1);
                assertThat(reply.at("/result/content/0/text").textValue()).contains("] topic" + i / 100);
            }
            sending.get();
            assertThat(server.process().waitFor()).isZero();
        }
    }

    @Test
    void theServerListsItsToolsWithoutAnIndexAndOutlivesABadLine() throws IOException {
        repo.entry("note", "content: Text\n");
        Path index = repo.root().resolve(".git/repomem/cache/index");
        try (ServerProcess server = new ServerProcess(repo.environment())) {
            server.sendLine("{not json");
            assertThat(server.receive().at("/error/code").intValue()).isEqualTo(-32700);
            server.send("tools/list", Map.of());
            JsonNode tools = server.receive().at("/result/tools");

            assertThat(tools).hasSize(14);
            assertThat(tools.toString().length()).isLessThan(12_000);
            assertThat(index).doesNotExist();
        }
        shell().ok("index");
        assertThat(index).exists();
    }
}
