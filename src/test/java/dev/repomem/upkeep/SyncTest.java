package dev.repomem.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SyncTest extends WithForge {
    private static final String FIX = "Connection reset by peer came from an idle timeout; set keepalive to 30 seconds";
    private static final String NOTE = ".memory/entries/note.yaml";

    @Test
    void aGlobalFixIsFoundFromAnotherProjectAndAfterSyncFromAnotherHome() throws IOException {
        String id = agent.write(FIX, "scope", "global", "kind", "solution");
        try (Agent inBlog = new Agent(sandbox.emptyRepo("blog"))) {
            assertThat(inBlog.search("connection reset")).containsExactly(id);
        }
        Shell.Outcome without = shell().run("sync");
        assertThat(without.code()).isOne();
        assertThat(without.err()).contains("no remote", "repomem sync --remote URL");
        String url = remote().root().toString();
        assertThat(shell().ok("sync", "--remote", "../memory.git")).isEqualTo("Pulled 0 entries, pushed 1.\n");

        TestRepo desk = secondMachine();
        assertThat(new Shell(desk).ok("sync", "--remote", url)).isEqualTo("Pulled 1 entry, pushed 0.\n");

        try (Agent atDesk = new Agent(desk)) {
            assertThat(atDesk.search("connection reset")).containsExactly(id);
        }
        assertThat(repo.commitSubjects()).containsExactly("Start");
    }

    @Test
    void unrelatedHistoriesOnDifferentBranchesJoin() throws IOException {
        TestRepo desk = secondMachine();
        desk.git("config", "--global", "init.defaultBranch", "trunk");
        Shell atDesk = new Shell(desk);
        atDesk.ok("write", "From the desk", "--scope", "global");
        agent.write("From the laptop", "scope", "global");
        TestRepo remote = remote();

        atDesk.ok("sync", "--remote", remote.root().toString());
        assertThat(shell().ok("sync", "--remote", remote.root().toString())).isEqualTo("Pulled 1 entry, pushed 1.\n");
        atDesk.ok("sync");

        assertThat(atDesk.ok("list")).contains("From the desk", "From the laptop");
        assertThat(remote.git("branch", "--format=%(refname:short)")).isEqualTo("trunk");
    }

    @Test
    void conflictsLoseNothingAndLeaveTheStoreInUse() throws IOException {
        TestRepo desk = secondMachine();
        Shell atDesk = new Shell(desk);
        TestRepo here = globalOf(repo);
        TestRepo there = globalOf(desk);
        String url = remote().root().toString();
        shell().ok("sync", "--remote", url);
        commit(here, "note", "content: Use tabs\n", "fields", "content: Same\n", "deleted", "content: Old\n");
        here.commit(".memory/config.yaml", "signoff: false\n", "Configure");
        shell().ok("sync");
        atDesk.ok("sync", "--remote", url);

        Files.delete(here.root().resolve(".memory/entries/deleted.yaml"));
        here.write(".memory/config.yaml", "signoff: false # laptop\n");
        commit(here, "note", "content: Use two spaces\n", "fields", "content: Same\ntags: [a]\n");
        there.write(".memory/config.yaml", "signoff: false # desk\n");
        commit(
                there,
                "note",
                "content: Use four spaces\n",
                "fields",
                "content: Same\ntags: [b]\n",
                "deleted",
                "content: Revised\n");
        shell().ok("sync");

        assertThat(atDesk.ok("sync"))
                .contains("Disputed: note", "deleted.yaml: one machine deleted it", "Could not merge");
        assertThat(there.status()).isEmpty();
        assertThat(there.git("grep", "-h", "signoff")).contains("laptop", "desk");
        assertThat(atDesk.ok("list")).contains("Same [a, b]", "Revised", "(disputed)");
        assertThat(atDesk.ok("write", "Still in use", "--scope", "global")).doesNotContain("not committed");
        assertThat(shell().ok("sync")).contains("Disputed: note");
        assertThat(agent.get("note")).contains("Use two spaces", "Use four spaces");

        agent.update("note", "content", "Use three spaces");
        shell().ok("sync");
        assertThat(atDesk.ok("sync")).doesNotContain("Disputed");
        assertThat(there.read(NOTE)).contains("Use three spaces").doesNotContain("<<<");
    }

    @Test
    void anEditToAnEntryThatIsDisputedElsewhereIsKeptBesideIt() throws IOException {
        TestRepo here = globalOf(repo);
        TestRepo remote = remote();
        shell().ok("sync", "--remote", remote.root().toString());
        commit(here, "note", "content: Two\n");
        shell().ok("sync");
        TestRepo other = sandbox.cloneOf(remote, "other");
        commit(other, "note", "<<<<<<< ours\ncontent: Four\n=======\ncontent: Two\n>>>>>>> theirs\n");
        other.git("push");
        commit(here, "note", "content: Eight\n");

        shell().ok("sync");

        assertThat(agent.call("read_all")).contains("Two", "Four", "Eight").doesNotContain("Cannot read");
    }

    @Test
    void aPushThatLosesARaceIsMergedAndMadeAgain() throws IOException {
        TestRepo remote = remote();
        agent.write("First", "scope", "global");
        shell().ok("sync", "--remote", remote.root().toString());
        TestRepo other = sandbox.cloneOf(remote, "other");
        commit(other, "note", "content: The winner\n");
        Sandbox.script(
                globalOf(repo).root().resolve(".git/hooks/pre-push"), "rm \"$0\"; git -C '" + other.root() + "' push");
        agent.write("Second", "scope", "global");

        assertThat(shell().ok("sync")).isEqualTo("Pulled 1 entry, pushed 1.\n");
        assertThat(objectsOf(remote)).contains("Second");
    }

    @Test
    void handEditsAreNeitherOverwrittenNorPassedOverInSilence() throws IOException {
        TestRepo here = globalOf(repo);
        TestRepo remote = remote();
        shell().ok("sync", "--remote", remote.root().toString());
        commit(here, "note", "content: Two\n");
        here.write(NOTE, "content: By hand\n");
        assertThat(shell().run("sync").err()).contains("Not committed, and so not pushed", "note.yaml");
        TestRepo other = sandbox.cloneOf(remote, "other");
        commit(other, "note", "content: Four\n");
        other.git("push");

        assertThat(shell().run("sync").err()).contains("note.yaml", "Commit any hand edits");
        assertThat(here.read(NOTE)).isEqualTo("content: By hand\n");
    }

    @Test
    void aProjectsRepositoryOrOneThatCannotBeReadDoesNotBecomeTheRemote() throws IOException {
        agent.write("Personal", "scope", "global");
        repo.commit("src/Main.java", "class Main {}", "Add code");

        assertThat(shell().run("sync", "--remote", ".").err()).contains("not a global memory", "src/Main.java");
        assertThat(shell().run("sync", "--remote", "missing.git").err()).contains("Cannot read the remote");
        assertThat(globalOf(repo).git("remote")).isEmpty();
        assertThat(objectsOf(repo)).doesNotContain("Personal");
    }

    @Test
    void aCredentialIsPushedOnlyWhileTheRemoteIsKnownToBePrivate() throws IOException {
        agent.write("First", "scope", "global");
        TestRepo remote = forge.addRemote(globalOf(repo), "private");
        String id = agent.write("The deploy token is " + TOKEN, "scope", "global");
        agent.call("delete", "id", id);
        forge.goOffline();

        Shell.Outcome refused = shell().run("sync");

        assertThat(refused.code()).isOne();
        assertThat(refused.err()).contains("Nothing was pushed", "is unknown").doesNotContain(TOKEN);
        assertThat(objectsOf(remote)).isEmpty();
        Files.delete(sandbox.root().resolve("offline"));
        shell().ok("sync");
        assertThat(objectsOf(remote)).contains(TOKEN);
    }

    private TestRepo remote() throws IOException {
        return sandbox.emptyRepo("memory.git", "--bare");
    }

    private TestRepo secondMachine() throws IOException {
        return new Sandbox(Files.createDirectory(sandbox.root().resolve("desk"))).emptyRepo("blog");
    }

    private static TestRepo globalOf(TestRepo project) {
        return new TestRepo(project.sandbox(), project.sandbox().home().resolve(".repomem/global"));
    }

    /** Commits all that has changed, with these entries: a name, then its text. */
    private static void commit(TestRepo store, String... namesAndTexts) throws IOException {
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            store.entry(namesAndTexts[i], namesAndTexts[i + 1]);
        }
        store.git("add", "--all");
        store.git("commit", "-m", "Edit by hand");
    }
}
