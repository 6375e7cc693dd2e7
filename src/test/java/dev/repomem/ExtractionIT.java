package dev.repomem;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.journal.Extractor;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.ServerProcess;
import dev.repomem.testing.StandInEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class ExtractionIT extends InRepository {
    @Test
    void theEndHookReturnsWhileTheModelIsBusyAndTheProposalFollows() throws Exception {
        ServerProcess.prepare(sandbox);
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            Files.writeString(
                    Files.createDirectories(repo.environment().repomemHome()).resolve("config.yaml"),
                    "semantic: off\nextraction_url: " + endpoint.url("/v1")
                            + "\nextraction_model: m\nextraction_mission: Keep build fixes\n");
            endpoint.gate = new CountDownLatch(1);
            Object answer = Map.of("message", Map.of("content", "[{\"content\": \"Clear the cache\"}]"));
            endpoint.script.add(StandInEndpoint.reply(
                    200, new ObjectMapper().writeValueAsString(Map.of("choices", List.of(answer)))));

            hook("\"UserPromptSubmit\",\"prompt\":\"Mend the build\"");
            hook("\"SessionEnd\"");
            assertThat(agent.call("review")).doesNotContain("Clear the cache");
            endpoint.gate.countDown();

            while (!agent.call("review").contains("Clear the cache") || Extractor.isDue(repo.environment())) {
                Thread.sleep(100);
            }
            // The process still saves its caches, which must not race with the removal of the folder.
            while (ProcessHandle.allProcesses().anyMatch(this::isExtracting)) {
                Thread.sleep(50);
            }
            assertThat(String.join("\n", endpoint.requests.remove().inputs())).contains("Mend the build");
        }
    }

    private boolean isExtracting(ProcessHandle process) {
        return process.info().commandLine().orElse("").endsWith(repo.root() + " extract");
    }

    private void hook(String event) throws IOException {
        Subprocess.Result result = Subprocess.start(
                        repo.environment(),
                        List.of(ServerProcess.LAUNCHER.toString(), "hook", "claude"),
                        ("{\"session_id\":\"s\",\"hook_event_name\":" + event + "}").getBytes(UTF_8))
                .await(Duration.ofMinutes(1));
        assertThat(result.succeeded()).as(result.errors()).isTrue();
    }
}
