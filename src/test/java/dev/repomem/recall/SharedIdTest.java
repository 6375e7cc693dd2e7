package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedIdTest extends InSession {
    @Test
    void neitherOfTwoGuardrailsWithOneIdSilencesTheOther() throws IOException {
        String head = "id: push\nsummary: Pushing\nkind: guardrail\non_commands: git push*\n";
        repo.entry("one", head + "content: Run the tests first\n");
        repo.entry("other", head + "content: Ask for a review first\n");

        assertThat(text(run("git push"))).contains("Run the tests first", "Ask for a review first");
    }

    @Test
    void anEntryThatWasShownDoesNotHideAnotherWithItsId() throws IOException {
        repo.write("a.py", "a");
        repo.write("b.py", "b");
        repo.entry("one", "id: same\ncontent: Keep a sorted\nfiles: [a.py]\n");
        repo.entry("other", "id: same\ncontent: Keep b short\nfiles: [b.py]\n");

        assertThat(text(read("a.py"))).contains("Keep a sorted");
        assertThat(text(read("b.py"))).contains("Keep b short");
    }

    @Test
    void aCredentialInAFilesNameIsShownByNoNotice() throws IOException {
        String token = "gh" + "p_" + "Zk3Tq9Lw".repeat(4) + "u7Xc";
        repo.entry("one", "id: same\ncontent: Keep a sorted\n");
        repo.entry("twin-" + token, "id: same\ncontent: Keep b short\n");
        repo.entry("broken-" + token, "content: [\n");

        assertThat(List.of(
                        start(Moment.Cause.NEW),
                        agent.call("read_all"),
                        shell().run("doctor").out()))
                .allSatisfy(
                        text -> assertThat(text).contains("twin-[", "broken-[").doesNotContain("Zk3Tq9Lw"));
    }
}
