package dev.repomem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.testing.HttpAgent;
import dev.repomem.testing.HttpServerProcess;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.NeedsDatabase;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class HttpServerIT extends InRepository {
    private String createToken() throws IOException {
        return shell().ok(
                        "token",
                        "create",
                        "Remote User",
                        "--email",
                        "remote@example.test",
                        "--project",
                        "shop",
                        "--write")
                .strip();
    }

    @Test
    void aCheckoutIsServedAndASignalLetsTheWriteInHandFinish() throws Exception {
        Path entered = sandbox.root().resolve("entered");
        Path released = sandbox.root().resolve("released");
        Sandbox.script(
                repo.root().resolve(".git/hooks/commit-msg"),
                "touch '" + entered + "'; while [ -e '" + entered + "' ] && [ ! -e '" + released
                        + "' ]; do sleep 0.02; done");
        try (HttpServerProcess server = new HttpServerProcess(repo.environment())) {
            String token = createToken();
            HttpAgent remote = server.agent(token);
            assertThat(server.url().getHost()).isEqualTo("127.0.0.1");
            assertThat(remote.with("Authorization", null).get("/readyz").statusCode())
                    .isEqualTo(200);
            List<String> tools = remote.toolNames();
            assertThat(tools).hasSize(14);
            assertRefusedByAll(remote.with("Authorization", null), tools);
            assertRefusedByAll(server.agent("rmem_" + "1".repeat(64)), tools);

            ExecutorService thread = Executors.newSingleThreadExecutor();
            Future<String> write =
                    thread.submit(() -> remote.call("memory_write", Map.of("content", "Seed after migrating")));
            thread.shutdown();
            while (!Files.exists(entered) && !write.isDone()) {
                Thread.sleep(10);
            }
            shell().ok("token", "revoke", "Remote User");
            assertRefusedByAll(remote, tools);
            server.process().destroy();
            while (!server.log().contains("\"stopping\"") && server.process().isAlive()) {
                Thread.sleep(10);
            }
            Files.createFile(released);

            assertThat(write.get()).contains("committed").doesNotContain("not committed");
            assertThat(server.process().waitFor()).isEqualTo(143);
            assertThat(repo.git("log", "-1", "--format=%an <%ae> %s"))
                    .isEqualTo("Remote User <remote@example.test> chore(memory): add Seed after migrating");
            assertThat(server.log()).doesNotContain(token, "Seed after");
            List<String> events = new ArrayList<>();
            for (String line : server.log().lines().toList()) {
                events.add(new ObjectMapper().readTree(line).get("event").asText());
            }
            assertThat(events).startsWith("listening").endsWith("stopping", "request", "stopped");
        }
    }

    @Test
    @NeedsDatabase
    void aServerIsUnreadyWhileItsDatabaseIsDown() throws Exception {
        try (TestDatabase database = new TestDatabase()) {
            sandbox.set("REPOMEM_DATABASE_URL", database.url());
            try (HttpServerProcess server = new HttpServerProcess(repo.environment())) {
                HttpAgent remote = server.agent(createToken());
                remote.call("memory_write", Map.of("content", "Seed after migrating"));

                TestDatabase.stopServer();
                try {
                    assertThat(remote.get("/healthz").statusCode()).isEqualTo(200);
                    assertThat(remote.get("/readyz").statusCode()).isEqualTo(503);
                    assertThat(remote.attempt("memory_read_lite", Map.of()).statusCode())
                            .isEqualTo(503);
                } finally {
                    TestDatabase.startServer();
                }

                // The pool may be between two attempts to connect.
                assertThat(List.of(remote.get("/readyz"), remote.get("/readyz")))
                        .anyMatch(reply -> reply.statusCode() == 200);
                assertThat(remote.call("memory_search", Map.of("query", "seed")))
                        .contains("Seed after migrating");
                assertThat(server.log()).contains("cannot be reached").doesNotContain(database.password());
            }
        }
    }

    private static void assertRefusedByAll(HttpAgent stranger, List<String> tools) throws IOException {
        for (String tool : tools) {
            assertThat(stranger.attempt(tool, Map.of()).statusCode()).as(tool).isEqualTo(401);
        }
    }
}
