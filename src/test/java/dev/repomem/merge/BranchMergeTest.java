package dev.repomem.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.setup.InProcessDriver;
import dev.repomem.testing.InRepository;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two branches of a real repository, and what an agent sees after git has merged them. */
class BranchMergeTest extends InRepository {
    private static final String STEPS = """
            Stop the workers before you run the migration on the staging database.
            Take a snapshot of the volume, and wait until it is listed as complete.
            Start the workers again, and watch the queue drain on the dashboard.
            """;

    private InProcessDriver driver;
    private String id;

    @BeforeEach
    void branch() throws IOException {
        driver = new InProcessDriver(sandbox);
        driver.register(repo);
        id = agent.write(STEPS, "summary", "Migrating");
        repo.git("checkout", "-b", "other");
    }

    @AfterEach
    void stop() throws IOException {
        driver.close();
    }

    @Test
    void aRealConflictIsDisputedUntilAnUpdateSettlesIt() throws IOException {
        agent.update(id, "why", "Locks", "tags", "db");
        repo.git("checkout", "main");
        agent.update(id, "why", "Timeouts", "tags", "ops");

        assertThat(repo.tryGit("merge", "other").errors()).contains("the sides differ in why");
        assertThat(agent.get(id)).contains("(disputed)", "Why: Timeouts", "Why: Locks");

        agent.update(id, "why", "Locks and timeouts");
        repo.git("commit", "-am", "Merge");
        assertThat(agent.get(id))
                .contains("[db, ops]", "Why: Locks and timeouts")
                .doesNotContain("disputed");
    }

    @Test
    void anEditOfADeletedEntryDoesNotReachItsLookalike() throws IOException {
        String successor = replace("staging", "production");
        repo.git("checkout", "main");
        agent.update(id, "pinned", true);

        assertThat(repo.tryGit("merge", "other").errors()).contains("different entries");
        assertThat(agent.get(successor)).contains("(disputed)", "production", "staging");

        agent.update(successor, "content", STEPS.replace("staging", "production"), "pinned", false);
        assertThat(agent.lite()).containsExactly(successor);
    }

    @Test
    void twoLookalikesOfOneDeletedEntryBothSurvive() throws IOException {
        String theirs = replace("staging", "production");
        repo.git("checkout", "main");
        String ours = replace("volume", "disk");

        assertThat(repo.tryGit("merge", "other").errors()).contains("To keep both");

        assertThat(agent.lite()).containsExactlyInAnyOrder(ours, theirs);
        assertThat(agent.get(theirs)).contains("production").doesNotContain("disputed");
    }

    @Test
    void twoFilesWithOneIdAreReportedAndBothServed() throws IOException {
        repo.entry("copy", "id: " + id + "\ncontent: Drain the queue first\n");
        String notice = "Two files have the id " + id + ": ";

        assertThat(agent.call("read_lite")).contains(notice, "project:.memory/entries/copy.yaml", repo.pathOf(id));
        assertThat(agent.search("queue")).containsExactly(id, id);
        assertThat(shell().ok("context")).contains(notice, "Migrating", "Drain the queue first");
        assertThat(shell().run("list").err()).contains(notice);

        agent.call("delete", "id", "project:.memory/entries/copy.yaml");
        assertThat(agent.call("read_lite")).contains("Migrating").doesNotContain(notice);
    }

    private String replace(String word, String replacement) {
        agent.call("delete", "id", id);
        return agent.write(STEPS.replace(word, replacement), "summary", "Migrating");
    }
}
