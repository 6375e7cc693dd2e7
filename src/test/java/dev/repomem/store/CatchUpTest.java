package dev.repomem.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatchUpTest extends InRepository {
    /** Leaves main and topic with changes to README.md that conflict. */
    private void diverge() throws IOException {
        repo.git("switch", "-c", "topic");
        repo.commit("README.md", "topic\n", "Change on topic");
        repo.git("switch", "main");
        repo.commit("README.md", "main\n", "Change on main");
        repo.commit("README.md", "main again\n", "Change again");
    }

    private List<Path> ledger(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(repo.root().resolve(".git/repomem/ledger"))) {
            return files.filter(file -> file.getParent().endsWith(folder)).toList();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "merge, merge topic, merge --abort",
        "rebase, rebase topic, rebase --abort",
        "cherry-pick, cherry-pick topic, cherry-pick --abort",
        "revert, revert --no-edit HEAD~, revert --abort",
        "bisect, bisect start HEAD HEAD~2, bisect reset"
    })
    void duringAnOperationAWriteWaitsOutsideTheWorkTreeAndSurvivesItsAbort(String name, String start, String abort)
            throws IOException {
        diverge();
        repo.tryGit(start.split(" ", -1));
        List<String> status = repo.status();

        String reply = agent.save("Learnt in the middle");

        String id = Agent.ids(reply).get(0);
        assertThat(reply).contains("not committed: a " + name + " is in progress");
        assertThat(repo.status()).isEqualTo(status);
        assertThat(agent.search("middle")).containsExactly(id);
        assertThat(shell().ok("context")).contains(id);
        assertThat(shell().run("commit").code()).isEqualTo(1);

        repo.git(abort.split(" ", -1));
        repo.git("clean", "-fdx");
        assertThat(agent.get(id)).endsWith("Learnt in the middle");
        assertThat(agent.save("Learnt afterwards")).contains("1 earlier change: committed");
        assertThat(repo.commitSubjects())
                .startsWith(
                        "chore(memory): add Learnt afterwards",
                        "chore(memory): add Learnt in the middle",
                        "Change again");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void waitingUpdatesAndDeletesDoNotBlockARebaseAndLandAfterIt() throws IOException {
        String kept = agent.write("Kept");
        String dropped = agent.write("Dropped");
        diverge();
        repo.git("switch", "topic");
        repo.tryGit("rebase", "main");

        agent.update(kept, "why", "First");
        agent.update(kept, "apply", "Second");
        agent.call("delete", "id", dropped);
        agent.call("delete", "id", agent.write("Never mind"));
        assertThat(agent.lite()).containsExactly(kept);
        repo.write("README.md", "settled\n");
        repo.git("add", "README.md");
        repo.git("-c", "core.editor=true", "rebase", "--continue");

        assertThat(shell().ok("commit")).contains("committed", "on topic");
        assertThat(repo.memoryFiles()).hasSize(1);
        assertThat(repo.git("show", "HEAD:" + repo.pathOf(kept))).contains("why: First", "apply: Second");
        assertThat(repo.status()).isEmpty();
        assertThat(shell().ok("commit")).isEqualTo("Nothing to commit.\n");
    }

    @Test
    void aWaitingUpdateNeverReplacesANewerChange() throws IOException {
        String id = agent.write("The pool holds ten");
        diverge();
        repo.tryGit("merge", "topic");
        agent.update(id, "content", "The pool holds twenty");
        repo.git("merge", "--abort");
        repo.commit(repo.pathOf(id), "id: " + id + "\ncontent: The pool holds thirty\n", "Correct by hand");

        assertThat(shell().ok("get", id)).endsWith("thirty\n");
        String reply = agent.save("Something else");

        assertThat(repo.read(repo.pathOf(id))).contains("thirty");
        Path record = ledger("set-aside").get(0);
        assertThat(reply).contains("was not applied", record.toString());
        assertThat(shell().run("doctor").out()).contains(record.toString());
        Files.write(repo.root().resolve(repo.pathOf(id)), Files.readAllBytes(record));
        assertThat(shell().ok("get", id)).endsWith("twenty\n");
    }

    @Test
    void settlingAConflictDuringTheMergeChangesTheFile() throws IOException {
        String id = agent.write("The pool holds ten");
        repo.git("switch", "-c", "topic");
        agent.update(id, "content", "The pool holds twenty");
        repo.git("switch", "main");
        agent.update(id, "content", "The pool holds thirty");
        assertThat(repo.tryGit("merge", "topic").succeeded()).isFalse();

        assertThat(agent.update(id, "content", "The pool holds forty")).contains("not committed", "`git add`");

        assertThat(repo.read(repo.pathOf(id)))
                .contains("summary: The pool holds forty")
                .doesNotContain("<<<");
        repo.git("commit", "-am", "Merge");
        assertThat(shell().ok("commit")).isEqualTo("Nothing to commit.\n");
    }

    @Test
    void aHeldIndexLockDefersTheCommitAndIsLeftAlone() throws IOException {
        Path lock = Files.createFile(repo.root().resolve(".git/index.lock"));

        assertThat(agent.save("First")).contains("not committed: ");
        assertThat(agent.save("Second")).containsOnlyOnce("not committed: ");
        assertThat(repo.memoryFiles()).hasSize(2);
        assertThat(shell().run("doctor").out()).contains("Not committed yet: 2 writes");
        Files.delete(lock);

        assertThat(shell().ok("commit")).startsWith("2 earlier changes: committed");
        assertThat(repo.git("log", "-1", "--format=%B"))
                .isEqualTo("chore(memory): save 2 earlier changes\n\n- add First\n- add Second\n");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void onADetachedHeadOrProtectedBranchTheFileWaitsForABranchThatTakesIt() throws IOException {
        repo.commit(".memory/config.yaml", "protected_branches: [main, release/*]\n", "Protect main");
        assertThat(agent.save("On main")).contains("not committed: ", "protected");
        repo.git("switch", "--detach");
        assertThat(agent.save("Detached")).contains("not committed: HEAD is detached");
        assertThat(repo.status()).hasSize(2).allMatch(line -> line.startsWith("??"));

        repo.git("switch", "-c", "topic");

        assertThat(agent.save("On topic")).contains("2 earlier changes: committed");
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void anIgnoredFileHoldsNoOtherBack() throws IOException {
        repo.commit(".gitignore", "*backup*\n", "Ignore backups");
        assertThat(agent.save("Backup runs at night")).contains("not committed: git ignores");
        repo.git("switch", "--detach");
        agent.write("Other");
        repo.git("switch", "main");

        Shell.Outcome outcome = shell().run("commit");

        assertThat(outcome.out()).startsWith("1 earlier change: committed");
        assertThat(outcome.err()).contains("git ignores .memory/entries/2026-12/backup-runs");
    }

    @Test
    void aRefusingHookDefersTheCommit() throws IOException {
        Path hook = repo.root().resolve(".git/hooks/commit-msg");
        Sandbox.script(hook, "echo 'name a ticket' >&2; exit 1");

        assertThat(agent.save("First")).contains("not committed: ", "name a ticket");
        assertThat(repo.status()).singleElement().asString().startsWith("??");

        Files.delete(hook);
        shell().ok("commit");
        assertThat(repo.commitSubjects()).startsWith("chore(memory): add First");
    }

    @Test
    void aHandEditOfAnUncommittedEntryIsTheUsersToCommit() throws IOException {
        repo.git("switch", "--detach");
        String id = agent.write("First");
        repo.git("switch", "main");
        repo.write(repo.pathOf(id), "id: " + id + "\ncontent: Edited by hand\n");

        agent.write("Second");

        assertThat(repo.status()).containsExactly("?? " + repo.pathOf(id));
        assertThat(repo.read(repo.pathOf(id))).contains("Edited by hand");
    }

    @Test
    void whatCleanOrResetErasesStaysInTheLedgerAndIsNotRevived() throws IOException {
        agent.write("Reset away");
        repo.git("reset", "--hard", "HEAD~");
        repo.git("switch", "--detach");
        agent.write("Cleaned away");
        repo.git("clean", "-fd");
        repo.git("switch", "main");

        String id = agent.write("Later");

        assertThat(agent.lite()).containsExactly(id);
        assertThat(ledger("committed"))
                .anySatisfy(record -> assertThat(record).content().contains("content: Reset away"));
        assertThat(ledger("uncommitted").get(0)).content().contains("content: Cleaned away");
        assertThat(shell().run("doctor").out())
                .contains(ledger("uncommitted").get(0).toString());
    }

    @Test
    void aRecordStaysUntilARemoteBranchHasItOrForThirtyDays() throws IOException {
        repo.git(
                "remote",
                "add",
                "origin",
                sandbox.emptyRepo("origin.git", "--bare").root().toString());
        agent.write("Pushed");
        repo.git("push", "origin", "main");
        agent.write("Not pushed");

        clock.advance(Duration.ofDays(29));
        shell().ok("commit");
        assertThat(ledger("committed"))
                .singleElement()
                .satisfies(record -> assertThat(record).content().contains("Not pushed"));

        clock.advance(Duration.ofDays(2));
        agent.write("Recent");
        assertThat(ledger("committed"))
                .singleElement()
                .satisfies(record -> assertThat(record).content().contains("Recent"));
    }

    @Test
    void aWriteThatTheUserCommitsLeavesTheBacklog() throws IOException {
        sandbox.set("REPOMEM_COMMIT", "off");
        sandbox.set("GIT_COMMITTER_DATE", "2026-12-26T00:00:00Z");
        shell().ok("write", "Committed by hand");
        repo.git("add", ".");
        repo.git("commit", "-m", "Add a note");
        clock.advance(Duration.ofDays(2));

        shell().ok("write", "Still open");

        assertThat(ledger("uncommitted"))
                .singleElement()
                .satisfies(record -> assertThat(record).content().contains("Still open"));
        assertThat(ledger("committed")).hasSize(1);
    }

    @Test
    void doctorDoesNotMissAWriteThatTheUserCommittedOnAnotherBranch() throws IOException {
        sandbox.set("GIT_COMMITTER_DATE", "2026-12-26T00:00:00Z");
        repo.commit(".memory/config.yaml", "protected_branches: [main]\n", "Protect main");
        agent.write("Learnt on main");
        assertThat(shell().run("doctor").out()).contains("Not committed yet");

        repo.git("switch", "-c", "topic");
        repo.git("add", ".");
        repo.git("commit", "-m", "Add a note");
        assertThat(shell().run("doctor").out()).doesNotContain("Not committed yet");
        repo.git("switch", "main");
        assertThat(shell().run("doctor").out()).doesNotContain("undone");

        repo.git("branch", "-D", "topic");
        assertThat(shell().run("doctor").out()).contains("undone");
    }

    @Test
    void doctorNamesAWriteThatWentWithItsWorktree() throws IOException {
        Path linked = sandbox.root().resolve("linked");
        repo.git("worktree", "add", "--detach", linked.toString());
        agent.write("Learnt in a worktree", "project", linked.toString());
        String record = ledger("uncommitted").get(0).toString();
        assertThat(shell().run("doctor").out()).doesNotContain(record);

        repo.git("worktree", "remove", "--force", linked.toString());

        assertThat(shell().run("doctor").out()).contains(record);
    }

    @Test
    void theFirstWriteOfANewRepositoryIsItsFirstCommit() throws IOException {
        TestRepo fresh = sandbox.emptyRepo("fresh");

        assertThat(new Shell(fresh).ok("write", "First")).contains("committed");
        assertThat(fresh.commitSubjects()).containsExactly("chore(memory): add First");
    }
}
