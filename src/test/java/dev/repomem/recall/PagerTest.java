package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.memory.Arguments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PagerTest {
    @Test
    void aLongHeadLosesWholeLinesAndNeverRunsIntoTheFirstItem() throws IOException {
        String notice = "n".repeat(1_000);

        String page =
                Pager.ofLines(List.of("- item"), new Arguments(Map.of()), List.of(notice, notice, notice, "1 entry:"));

        assertThat(page.lines()).containsExactly(notice, notice, "1 entry:", "- item");
    }
}
