package dev.repomem.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectionTest extends WithForge {
    @Test
    void cleanEntriesPass() {
        agent.write("The password is rotated every 90 days", "files", "README.md", "tags", "password, token");

        assertThat(shell().ok("check")).isEqualTo("1 file checked, 0 errors.\n");
    }

    @Test
    void eachFlawIsNamedWithItsFileAndLineAndWithoutTheValue() throws IOException {
        forge.addRemote(repo, "private");
        repo.entry("a", "id: same\ncontent: |\n  First line\n  Deploy with " + TOKEN + "\n");
        repo.entry("b", "id: same\ncontent: Text\n# the staging password is " + PASSWORD + "\n");
        repo.entry("c", "why: " + TOKEN + "\n");
        repo.entry("d", "<<<<<<< ours\ncontent: One\n=======\ncontent: Two\n>>>>>>> theirs\n");

        Shell.Outcome outcome = shell().run("check", "--assume-private");

        assertThat(outcome.code()).isEqualTo(1);
        assertThat(outcome.out().replaceAll(" \\[fingerprint \\w+]", "").lines())
                .contains(
                        ".memory/entries/a.yaml:4: error: holds a credential (github-token) that repomem did not let in",
                        ".memory/entries/b.yaml: error: has the same id as .memory/entries/a.yaml",
                        ".memory/entries/b.yaml:3: error: holds a credential (password) that repomem did not let in",
                        ".memory/entries/c.yaml:1: error: holds a credential (github-token) that repomem did not let in",
                        ".memory/entries/d.yaml: error: holds conflict markers; an update settles it",
                        "4 files checked, 6 errors.");
        assertThat(outcome.out() + outcome.err()).doesNotContain(TOKEN, PASSWORD);
    }

    @Test
    void aTokenInAnIdOrAMarkFailsAndIsNotRepeated() throws IOException {
        repo.entry("a", "id: " + TOKEN + "\ncontent: Text\n");
        repo.entry("b", "content: Text\nsecrets: [" + TOKEN + "]\n");

        assertThat(shell().run("check").out())
                .contains("a.yaml:1: error: holds a credential (github-token)", "b.yaml:2: error: holds a credential")
                .doesNotContain(TOKEN);
    }

    @Test
    void aTokenThatServesAsAnIdIsNeitherListedNorExported() throws IOException {
        repo.entry("a", "id: " + TOKEN + "\ncontent: Text\n");
        repo.entry(TOKEN + "-b", "content: More\n");

        assertThat(shell().ok("context") + shell().ok("export")).doesNotContain(TOKEN);
        assertThat(agent.lite()).hasSize(2).allMatch(id -> agent.get(id).contains("version"));
    }

    @Test
    void aTokenInAFileNameIsNotRepeated() throws IOException {
        repo.entry(TOKEN, "why: No content\n");

        for (String format : List.of("text", "json", "markdown")) {
            assertThat(shell().run("check", "--format", format).out())
                    .contains("github-token")
                    .doesNotContain(TOKEN);
        }
        assertThat(shell().run("list").err()).contains("Cannot read").doesNotContain(TOKEN);
    }

    @Test
    void aMarkedEntryPassesOnlyWhileTheRepositoryIsPrivate() throws IOException {
        forge.addRemote(repo, "private");
        agent.write("Deploy with " + TOKEN);
        shell().ok("check");

        forge.goOffline();

        assertThat(shell().run("check").out())
                .contains(":4: error: holds a credential (github-token), and the visibility");
        shell().ok("check", "--assume-private");
    }

    @Test
    void anAcceptedFingerprintQuietsTheCheckButNotTheGate() throws IOException {
        repo.entry("sample", "content: The docs use " + TOKEN + "\n");
        String fingerprint = new ObjectMapper()
                .readTree(shell().run("check", "--format", "json").out())
                .at("/0/fingerprint")
                .textValue();

        repo.write(".memory/config.yaml", "accepted_findings: [" + fingerprint + "]\n");

        shell().ok("check");
        assertThat(agent.save("Also " + TOKEN)).contains("not kept");
        repo.entry("other", "content: Production deploys with " + TOKEN + "\n");
        assertThat(shell().run("check").out()).contains("other.yaml:1", "1 error.");
    }

    @Test
    void aNewRemoteIsWarnedOfUntilItIsFoundPrivate() throws IOException {
        forge.addRemote(repo, "private");
        String id = agent.write("Deploy with " + TOKEN);
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        assertThat(new Shell(clone).ok("context")).doesNotContain("remotes have changed");
        agent.call("delete", "id", id);

        forge.addRemote(repo, "private2");
        forge.addRemote(clone, "public");

        assertThat(shell().ok("context")).contains("remotes have changed since credentials were kept", "acme/private2");
        assertThat(shell().run("doctor").out()).contains("warning  The remotes have changed");
        shell().ok("check");
        assertThat(shell().ok("context")).doesNotContain("remotes have changed");
        assertThat(new Shell(clone).run("check").code()).isEqualTo(1);
        assertThat(new Shell(clone).ok("context")).contains("remotes have changed", "acme/public");
    }
}
