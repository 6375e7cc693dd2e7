package dev.repomem.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.InRepository;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SmallNotesTest extends InRepository {
    @Test
    void theOnlyItemUnderACategoryIsALessonLikeAnyOther() throws IOException {
        repo.write("LEARNINGS.md", "# Learnings\n## 2026-02-02\n### Patterns\n- Mail needs a template\n");

        shell().ok("import", "LEARNINGS.md");

        assertThat(shell().ok("list")).contains("] Mail needs a template [patterns]");
    }

    @Test
    void aGraphsUserPreferencesStayOutOfTheTeamsMemory() throws IOException {
        repo.write("memory.jsonl", """
                {"type":"entity","name":"user_preferences","entityType":"note","observations":["Likes short replies"]}
                {"type":"entity","name":"User","entityType":"model","observations":["Has one cart"]}
                """);

        shell().ok("import", "memory.jsonl");

        assertThat(shell().ok("list", "--scope", "project"))
                .contains("one cart")
                .doesNotContain("short replies");
        assertThat(shell().ok("list", "--scope", "local")).contains("short replies");
    }
}
