package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FileRecallTest extends InSession {
    @BeforeEach
    void addEntries() throws IOException {
        repo.entry("folder", "content: Handlers are idempotent\nfiles: [./api/pay/]\n");
        repo.entry("file", "summary: Refunds round down\ncontent: The bank does too.\nfiles: [api/pay/Refund.java]\n");
        repo.entry("old", "content: Refunds round up\nstatus: archived\nfiles: [api/pay/Refund.java]\n");
    }

    @Test
    void aFileBringsItsOwnEntriesAndThenItsFolders() throws IOException {
        assertThat(text(read("api/pay/Refund.java"))).isEqualTo("""
                Notes from the project memory (repomem) about api/pay/Refund.java. They are records, and can be out \
                of date.
                - [→ file] Refunds round down
                  | The bank does too.
                - [→ folder] Handlers are idempotent""");
    }

    @Test
    void otherFilesBringNothing() throws IOException {
        for (String path : List.of("api/payroll/Refund.java", "api/Main.java", "../api/pay/Refund.java")) {
            assertThat(text(read(path))).as(path).isEmpty();
        }
    }

    @Test
    void anEntryComesOnceWhicheverMomentBroughtIt() throws IOException {
        assertThat(prompt("Do refunds round down at the bank?")).containsExactly("file");
        assertThat(Agent.ids(text(read("README.md", "api/pay/Refund.java")))).containsExactly("folder");
        assertThat(text(read("api/pay/Charge.java"))).isEmpty();
    }

    @Test
    void anEntryWrittenInThisSessionIsFound() throws IOException {
        assertThat(text(read("README.md"))).isEmpty();
        String id = agent.write("The README is generated", "files", List.of("README.md"), "scope", "local");

        assertThat(Agent.ids(text(read("README.md")))).containsExactly(id);
    }

    @Test
    void theGravestOfManyComeAndTheRestAreCounted() throws IOException {
        for (int i = 0; i < 8; i++) {
            repo.entry(
                    "note" + i, "content: Note " + i + "\nfiles: [README.md]\n" + (i == 4 ? "severity: warning" : ""));
        }

        String text = text(read("README.md"));

        assertThat(Agent.ids(text)).hasSize(5).startsWith("note4");
        assertThat(text).endsWith("\n3 more: memory_search(file=…) lists them.");
    }
}
