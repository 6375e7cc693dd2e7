package dev.repomem.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.git.WorkTree;
import dev.repomem.store.ExtractionQueue;
import dev.repomem.testing.Agent;
import dev.repomem.testing.StandInEndpoint;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExtractorTest extends WithForge {
    private static final String ANSWER = """
            <think>Maybe {this}</think> Here you are [1]:
            ```json
            {"entries": [{"summary": "Clear the cache", "content": "Clear the build cache, with %s", "kind": "guardrail",
              "tags": ["Build"], "pinned": true, "on_commands": ["*"]}, {"content": " "}]}
            ```""".formatted(TOKEN);

    private StandInEndpoint endpoint;

    @BeforeEach
    void setUpAModelAndARecord() throws IOException {
        endpoint = new StandInEndpoint();
        Path home = Files.createDirectories(repo.environment().repomemHome());
        Files.writeString(
                home.resolve("config.yaml"),
                "semantic: off\nextraction_url: " + endpoint.url("/v1")
                        + "\nextraction_model: m\nextraction_mission: Keep build fixes\n");
        repo.write(
                ".git/repomem/local/entries/s1.yaml", "kind: session\ncontent: Mended the build with " + TOKEN + "\n");
        new ExtractionQueue(WorkTree.find(repo.root()).orElseThrow()).add("s1");
    }

    @AfterEach
    void stopTheModel() {
        endpoint.close();
    }

    @Test
    void aProposalWaitsUnseenUntilItIsAccepted() throws IOException {
        List<String> commits = repo.commitSubjects();
        answer(ANSWER);

        assertThat(shell().ok("extract")).isEqualTo("Read 1 session, and proposed 1 entry.\n");

        StandInEndpoint.Request request = endpoint.requests.remove();
        assertThat(request.path()).isEqualTo("/v1/chat/completions");
        assertThat(String.join("\n", request.inputs()))
                .contains("Keep build fixes", "Mended the build")
                .doesNotContain(TOKEN);
        assertThat(repo.commitSubjects()).isEqualTo(commits);
        assertThat(shell().ok("context") + agent.call("search", "query", "cache"))
                .doesNotContain("Clear the");

        String id = Agent.ids(agent.call("review")).get(0);
        agent.update(id, "scope", "project", "status", "active");

        assertThat(repo.read(repo.pathOf(id)))
                .contains("tags: [build]", "[redacted: github-token]", "source: session s1")
                .doesNotContain("pinned", "on_commands", "guardrail", "proposed");
        assertThat(shell().ok("extract")).startsWith("Read 0 sessions");
    }

    @Test
    void aFailedSessionWaitsForTheNextRun() throws IOException {
        answer("I would rather not.");
        assertThat(shell().run("extract").err()).contains("127.0.0.1 did not answer with a JSON list");
        assertThat(shell().run("doctor").out()).contains("did not answer with a JSON list");

        answer("[{\"content\": \"Clear the cache\"}]");
        assertThat(shell().ok("extract")).contains("proposed 1 entry");
        assertThat(shell().run("doctor").out()).doesNotContain("did not answer");
    }

    @Test
    void theTeamCannotSetItUp() throws IOException {
        Files.move(
                repo.environment().repomemHome().resolve("config.yaml"),
                Files.createDirectories(repo.root().resolve(".memory")).resolve("config.yaml"));

        assertThat(shell().run("extract").err()).contains("Extraction is not set up");
        assertThat(endpoint.requests).isEmpty();
    }

    private void answer(String text) throws IOException {
        Object body = Map.of("choices", List.of(Map.of("message", Map.of("content", text))));
        endpoint.script.add(StandInEndpoint.reply(200, new ObjectMapper().writeValueAsString(body)));
    }
}
