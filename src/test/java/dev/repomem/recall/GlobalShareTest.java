package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GlobalShareTest extends InRepository {
    private static final int SIXTH_OF_THE_BUDGET = 8_000 / 6;

    private TestRepo global;

    @BeforeEach
    void fillGlobalScope() throws IOException {
        global = new TestRepo(sandbox, sandbox.home().resolve(".repomem/global"));
        for (int i = 0; i < 150; i++) {
            global.entry("note" + i, "content: A remark from some other project, number " + i + "\n");
        }
        global.entry("lesson", "kind: lesson\ncreated: 2020-01-01\ncontent: Read the error before retrying\n");
        global.entry("taste", "kind: preference\ncreated: 2020-01-01\ncontent: Indent with tabs\n");
    }

    @Test
    void aSmallProjectIsNotFloodedAndItsOwnEntryComesFirst() throws IOException {
        repo.entry("own", "created: 2019-01-01\ncontent: Indent with spaces\n");

        String text = shell().ok("context");

        assertThat(Agent.ids(text)).startsWith("own", "taste", "lesson");
        assertThat(globalBytes(text)).isBetween(800, SIXTH_OF_THE_BUDGET);
        assertThat(text).contains("\n" + (153 - Agent.ids(text).size()) + " more: ", "the project's holds");
    }

    @Test
    void aLargeProjectLeavesTheShareToThem() throws IOException {
        for (int i = 0; i < 200; i++) {
            repo.entry("own" + i, "layer: lite\ncontent: A standing fact about this very project, number " + i + "\n");
        }
        repo.entry("top", "pinned: true\ncontent: Ours\n");
        global.entry("mine", "pinned: true\ncontent: Mine\n");

        String text = shell().ok("context");

        assertThat(Agent.ids(text))
                .startsWith("top", "mine")
                .containsSubsequence("taste", "lesson")
                .doesNotHaveDuplicates();
        assertThat(globalBytes(text)).isBetween(800, SIXTH_OF_THE_BUDGET);
        assertThat(text.getBytes(UTF_8).length).isBetween(7_700, 8_000);
    }

    @Test
    void nothingGlobalDisplacesACriticalGuardrail() throws IOException {
        for (int i = 0; i < 200; i++) {
            repo.entry(
                    "own" + i,
                    "kind: guardrail\nseverity: critical\ncontent: Never drop the table of orders, number " + i + "\n");
        }
        global.entry("mine", "pinned: true\ncontent: Mine\n");

        assertThat(Agent.ids(shell().ok("context"))).isNotEmpty().allMatch(id -> id.startsWith("own"));
    }

    @Test
    void outsideAProjectTheyHaveAllTheRoom() {
        String text = new Shell(sandbox.environment(sandbox.home()), clock).ok("context");

        assertThat(globalBytes(text)).isBetween(6_000, 8_000);
    }

    private static int globalBytes(String text) {
        return text.lines()
                .filter(line -> line.endsWith("(global)"))
                .mapToInt(line -> line.getBytes(UTF_8).length + 1)
                .sum();
    }
}
