package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The session text of a store so large that a new process does not look at each file. */
class LargeStoreTest extends InRepository {
    @Test
    void theSessionTextFollowsEachKindOfChange() throws Exception {
        for (int i = 0; i < 2_000; i++) {
            repo.entry("old/n" + i, "created: " + Instant.ofEpochSecond(1_700_000_000 + i) + "\ncontent: Note\n");
        }
        Path entries = repo.root().resolve(".memory/entries");
        commit();
        assertThat(settledIds()).startsWith("n1999");

        Files.writeString(entries.resolve("old/n5.yaml"), "pinned: true\ncontent: Edited in place\n");
        assertThat(settledIds()).startsWith("n5", "n1999");

        Files.writeString(entries.resolve("old/n1999.yaml"), "status: archived\ncontent: Edited and committed\n");
        commit();
        assertThat(settledIds()).startsWith("n5", "n1998");

        repo.git("revert", "--no-edit", "HEAD");
        assertThat(settledIds()).startsWith("n1999").doesNotContain("n5");

        repo.entry("old/deeper/fresh", "pinned: true\ncontent: New\n");
        Files.delete(entries.resolve("old/n1999.yaml"));
        assertThat(settledIds()).startsWith("fresh", "n1998");
    }

    private void commit() throws IOException {
        repo.git("add", ".memory");
        repo.git("commit", "-q", "-m", "Notes");
    }

    /** A file changed a moment ago is never trusted, so without the pause every file would be looked at. */
    private List<String> settledIds() throws Exception {
        Thread.sleep(100);
        return Agent.ids(shell().ok("context"));
    }
}
