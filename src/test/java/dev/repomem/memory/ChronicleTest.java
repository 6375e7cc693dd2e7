package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChronicleTest extends WithForge {
    private String restore(String... arguments) {
        return shell().ok(Stream.concat(Stream.of("restore"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    @Test
    void anEntryThatAMergeLeftOutHasVanishedInEveryClone() throws IOException {
        repo.git("switch", "-c", "topic");
        String id = agent.write("Lost in a merge");
        repo.git("switch", "main");
        repo.git("merge", "--no-ff", "-s", "ours", "-m", "Merge", "topic");
        repo.git("branch", "-d", "topic");
        Shell there = new Shell(sandbox.cloneOf(repo, "clone"));

        assertThat(there.ok("log", "--deleted")).isEmpty();
        assertThat(there.ok("log", "--vanished")).contains("Test User  added [" + id + "] Lost in a merge");
        assertThat(there.ok("restore", id)).contains("committed");
    }

    private List<String> listed(String flag) throws IOException {
        return shell().json("log", flag, "--json").findValuesAsText("id");
    }

    private void commitAs(String name) throws IOException {
        repo.git("add", "-A");
        repo.git(
                "commit",
                "-m",
                "By hand",
                "--author",
                name + " <dev@example.test>",
                "--date",
                clock.instant().toString());
    }

    @Test
    void theLogSaysWhoChangedWhatAndFollowsARename() throws IOException {
        repo.entry("first", "id: k3x9qd2m\ncontent: Use npm\n");
        commitAs("First Author");
        repo.git("mv", ".memory/entries/first.yaml", ".memory/entries/second.yaml");
        repo.entry("second", "id: k3x9qd2m\ncontent: Use pnpm\n");
        clock.advance(Duration.ofDays(1));
        commitAs("Second Author");
        agent.update("k3x9qd2m", "pinned", true);
        repo.entry("second", "id: k3x9qd2m\ncontent: Use pnpm\npinned: true\nwhy: Faster\n");

        assertThat(shell().ok("log", "k3x9").replaceAll("(?m)^[0-9a-f]{7}", "REF"))
                .isEqualTo("""
                REF  (not committed)  changed [k3x9qd2m] Use pnpm
                + why: Faster

                REF  2026-12-26 09:30Z  Test User  changed [k3x9qd2m] Use pnpm
                - pinned: false
                + pinned: true

                REF  2026-12-26 09:30Z  Second Author  changed [k3x9qd2m] Use pnpm
                  (Moved from .memory/entries/first.yaml)
                - content: Use npm
                + content: Use pnpm

                REF  2026-12-25 09:30Z  First Author  added [k3x9qd2m] Use npm
                + content: Use npm

                """);
        Shell.Outcome latest = shell().run("log", "-n", "2");
        assertThat(latest.out().lines()).hasSize(2).last().asString().endsWith("changed [k3x9qd2m] Use pnpm (pinned)");
        assertThat(latest.err()).contains("raise --limit");
    }

    @Test
    void anotherCloneRestoresADeletedEntryByteForByte() throws IOException {
        String text = "# By hand\nid: k3x9qd2m\ncontent: Use pnpm\nx-team: web\n";
        repo.commit(".memory/entries/tools.yaml", text, "Add");
        agent.call("delete", "id", "k3x9qd2m");
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        Shell there = new Shell(clone);

        assertThat(there.ok("log", "--deleted")).contains("Test User  removed [k3x9qd2m] Use pnpm");
        assertThat(there.json("restore", "k3x9", "--json").get("path").asText())
                .isEqualTo(".memory/entries/tools.yaml");
        assertThat(clone.read(".memory/entries/tools.yaml")).isEqualTo(text);
        assertThat(clone.commitSubjects()).first().isEqualTo("chore(memory): restore Use pnpm");
        assertThat(clone.status()).isEmpty();
        assertThat(there.run("restore", "k3x9").err()).contains("is there, so nothing was restored", "--from");
    }

    @Test
    void anEarlierVersionComesBackAndWhatItReplacedIsKept() throws IOException {
        String id = agent.write("Use npm");
        agent.update(id, "content", "Use pnpm");
        String path = repo.pathOf(id);
        repo.write(path, repo.read(path) + "why: Never committed\n");
        String edited = shell().ok("log", id).substring(0, Version.SHORT);

        assertThat(restore(id, "--from", "HEAD~")).contains("updated", "committed");
        assertThat(repo.read(path)).contains("Use npm").doesNotContain("pnpm", "why");
        restore(id, "--from", edited);
        assertThat(repo.read(path)).contains("Use pnpm", "Never committed");
        assertThat(shell().run("restore", id, "--from", "HEAD~4").err()).contains("names no version");
    }

    @Test
    void whatGitErasedHasVanishedAndWhatSomebodyDeletedOrABranchHoldsHasNot() throws IOException {
        repo.git("switch", "-c", "topic");
        String onBranch = agent.write("Held by a branch");
        repo.git("switch", "main");
        String removed = agent.write("Removed with git");
        repo.git("rm", repo.pathOf(removed));
        commitAs("Test User");
        String reset = agent.write("Erased by a reset");
        agent.update(reset, "why", "The last word");
        String deleted = agent.write("Deleted, then reset");
        agent.call("delete", "id", deleted);
        repo.commit(".memory/entries/byhand.yaml", "content: Only in the reflog\n", "Add");
        repo.git("reset", "--hard", "HEAD~5");
        repo.git("switch", "--detach");
        String cleaned = agent.write("Erased by a clean");
        repo.git("clean", "-fd");
        repo.git("switch", "main");

        assertThat(listed("--vanished")).containsExactlyInAnyOrder(reset, cleaned, "byhand");
        List.of(reset, cleaned, "byhand").forEach(this::restore);
        assertThat(agent.get(reset)).contains("The last word");
        assertThat(listed("--vanished")).isEmpty();
        assertThat(listed("--deleted")).containsExactlyInAnyOrder(removed, deleted);
        restore(onBranch, "--from", "topic");
        assertThat(agent.lite()).containsExactlyInAnyOrder(reset, cleaned, "byhand", onBranch);
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void entriesThatNoCommitHeldAreRestoredFromTheTrashForThirtyDays() throws IOException {
        repo.entry("draft", "content: Never committed\n");
        String local = agent.write("Private, password: " + PASSWORD, "scope", "local");
        agent.call("delete", "id", "draft");
        agent.call("delete", "id", local);

        assertThat(shell().ok("log", "--deleted"))
                .contains("(in the trash)  removed [draft]", local)
                .doesNotContain(PASSWORD);
        assertThat(restore(local)).contains("(local)");
        assertThat(agent.get(local)).contains(PASSWORD);
        assertThat(restore("draft")).contains("committed");
        assertThat(repo.memoryFiles()).containsExactly(".memory/entries/draft.yaml");

        agent.call("delete", "id", local);
        clock.advance(Duration.ofDays(31));
        shell().ok("commit");
        assertThat(filesHolding(PASSWORD)).isEmpty();
    }

    @Test
    void anEntryThatLeftTheTeamComesBackWhereItWasDeleted() {
        String id = agent.write("Shared by mistake");
        agent.update(id, "scope", "local");
        assertThat(shell().run("restore", id, "--from", "HEAD~").err()).contains("in the local scope now");
        agent.call("delete", "id", id);

        assertThat(restore(id)).contains("(local)");
    }

    @Test
    void theGateJudgesARestoredCredentialAnew() throws IOException {
        forge.addRemote(repo, "private");
        String id = agent.write("Deploy with " + TOKEN);
        String path = repo.pathOf(id);
        forge.goOffline();
        Files.delete(repo.root().resolve(path));
        restore(id);
        assertThat(repo.read(path)).as("HEAD has the value").contains(TOKEN);

        repo.git("reset", "--hard", "HEAD~");
        forge.addRemote(repo, "public");
        assertThat(restore(id)).contains("Credential not kept");
        assertThat(repo.git("log", "-p")).contains("Deploy with [redacted").doesNotContain(TOKEN);
    }

    @Test
    void aRestoreWaitsForAMergeAndSparesAFileThatCannotBeRead() throws IOException {
        String id = agent.write("Use pnpm");
        String path = repo.pathOf(id);
        repo.write(path, "content: [\n");
        assertThat(shell().run("restore", id).err()).contains("cannot be read");
        assertThat(repo.read(path)).isEqualTo("content: [\n");

        repo.git("rm", "-f", path);
        commitAs("Test User");
        repo.write(".git/MERGE_HEAD", repo.git("rev-parse", "HEAD~"));
        assertThat(restore(id)).contains("not committed: a merge is in progress");
        assertThat(repo.memoryFiles()).isEmpty();
        repo.git("merge", "--abort");
        shell().ok("commit");
        assertThat(repo.git("show", "HEAD:" + path)).contains("Use pnpm");
    }

    @Test
    void aShallowCloneCreditsNobodyAndAPartialOneSaysWhatItLacks() throws IOException {
        String id = agent.write("Use npm");
        agent.update(id, "content", "Use pnpm");
        repo.git("config", "uploadpack.allowFilter", "true");
        repo.git("clone", "--depth=1", "file://" + repo.root(), "../shallow");
        repo.git("clone", "--filter=blob:none", "file://" + repo.root(), "../partial");

        assertThat(shell().ok("-C", "../shallow", "log", id))
                .contains("this clone is shallow")
                .doesNotContain("Test User");
        assertThat(shell().run("-C", "../partial", "log", id).err()).contains("This clone lacks a version");
    }

    @Test
    void aRepositoryWithoutCommitsAndTheGlobalScopeHaveALogToo() throws IOException {
        TestRepo empty = sandbox.emptyRepo("empty");
        empty.entry("first", "content: The first\n");
        String global = agent.write("Answer briefly", "scope", "global");
        agent.call("delete", "id", global);
        Shell there = new Shell(empty);

        assertThat(there.ok("log")).contains("(not committed)  added [first]");
        assertThat(there.ok("diff")).endsWith("1 entry added.\n");
        assertThat(there.ok("log", "--vanished")).isEmpty();
        assertThat(there.ok("restore", global)).contains("(global)", "committed");
        assertThat(there.run("log", "nothing").err()).contains("No entry has had the id 'nothing'");
    }
}
