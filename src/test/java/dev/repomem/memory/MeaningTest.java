package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.StandInEndpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeaningTest extends InRepository {
    private static final String PASSWORD = "Walrus" + "-88-Lantern!";

    private void useSettings(String settings) throws IOException {
        Files.writeString(
                Files.createDirectories(sandbox.home().resolve(".repomem")).resolve("config.yaml"), settings);
        sandbox.set("REPOMEM_SEMANTIC", "");
        agent.close();
        agent = new Agent(repo.environment(), clock);
    }

    private void useEndpoint(StandInEndpoint endpoint) throws IOException {
        useSettings("embeddings_url: " + endpoint.url("") + "\nembeddings_model: counts\nembeddings_key: k-1\n");
    }

    @Test
    void theBundledModelFindsOtherWordsAndShowsWhatAWriteContradicts() throws IOException {
        useSettings("");
        String body = agent.write("API route not receiving POST body");
        String npm = agent.write("use npm");
        assertThat(agent.save("Invoices are rounded to whole cents before tax")).doesNotContain("Similar");

        assertThat(agent.search("Webhook payload not arriving at the handler")).startsWith(body);
        assertThat(agent.call("search", "query", "recipe for banana bread")).contains("No entry matches");
        assertThat(shell().run("doctor").out()).contains("Search by meaning works");

        String reply = agent.save("use pnpm, not npm");
        assertThat(Agent.ids(reply)).hasSize(2).endsWith(npm);
        assertThat(reply).contains("Similar entries:\n- [→ " + npm + "] use npm\n", "supersedes=");
        assertThat(agent.lite()).contains(npm);
    }

    @Test
    void aWriteShowsAtMostThreeActiveEntriesAndNotThoseItSupersedes() {
        String text = "Restart the queue worker after changing its schedule, take ";
        String archived = agent.write(text + "none");
        agent.update(archived, "status", "archived");
        String replaced = agent.write(text + "one");
        assertThat(Agent.ids(agent.save(text + "two", "supersedes", replaced))).hasSize(1);

        List.of("three", "four", "five").forEach(word -> agent.write(text + word));

        assertThat(Agent.ids(agent.save(text + "six"))).hasSize(4).doesNotContain(archived, replaced);
    }

    @Test
    void anEndpointGetsNoCredentialFromAnEntryOrAQuery() throws IOException {
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            useEndpoint(endpoint);
            String car = agent.write("Park the car");
            agent.write("The staging password is " + PASSWORD, "scope", "local");

            assertThat(agent.search("automobile")).containsExactly(car);
            agent.search("the staging password is " + PASSWORD);

            assertThat(endpoint.requests)
                    .allMatch(request -> request.authorization().equals("Bearer k-1"));
            assertThat(endpoint.requests.toString())
                    .contains("staging password")
                    .doesNotContain(PASSWORD);
        }
    }

    @Test
    void anotherWorktreeEmbedsNothingAgain() throws IOException {
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            useEndpoint(endpoint);
            String id = agent.write("A note about item one");
            shell().ok("index");
            List<String> embedded = endpoint.embeddedNotes();
            Path linked = sandbox.root().resolve("linked");
            repo.git("worktree", "add", linked.toString());

            assertThat(new Shell(sandbox.environment(linked), clock).ok("search", "note"))
                    .contains(id);
            assertThat(endpoint.embeddedNotes()).isNotEmpty().isEqualTo(embedded);
        }
    }

    @Test
    void withTheEndpointDownWritesAndKeywordsWorkAndDoctorSaysWhy() throws IOException {
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            useEndpoint(endpoint);
        }
        String id = agent.write("Park the car");

        assertThat(agent.call("search", "query", "car")).contains(id, "Only keywords were searched");
        assertThat(shell().run("doctor").out()).contains("keywords only, because", "127.0.0.1");
    }

    @Test
    void theTeamsFileCannotNameAnEndpoint() throws IOException {
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            repo.write(".memory/config.yaml", "embeddings_url: " + endpoint.url("") + "\nembeddings_model: counts\n");
            // A file in the folder's place keeps the bundled model from unpacking.
            Files.writeString(
                    Files.createDirectories(sandbox.home().resolve(".repomem/cache"))
                            .resolve("model"),
                    "");
            useSettings("");
            String id = agent.write("Park the car");

            assertThat(agent.search("car")).containsExactly(id);
            assertThat(endpoint.requests).isEmpty();
            assertThat(shell().run("doctor").out())
                    .contains("'embeddings_url' is ignored here", "the model cannot be loaded");
        }
    }
}
