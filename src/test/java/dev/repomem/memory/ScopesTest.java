package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScopesTest extends InRepository {
    @Test
    void aReadCreatesNothing() throws IOException {
        agent.call("read_lite");
        agent.call("search", "query", "anything");
        shell().ok("context");

        assertThat(repo.root().resolve(".memory")).doesNotExist();
        assertThat(repo.root().resolve(".git/repomem")).doesNotExist();
        assertThat(sandbox.home().resolve(".repomem")).doesNotExist();
    }

    @Test
    void localEntriesStayOutOfGitAndAllWorkTreesSeeThem() throws IOException {
        assertThat(agent.save("My test account is on staging", "scope", "local"))
                .contains("(local)", "outside git");
        repo.git("worktree", "add", "../linked");

        assertThat(repo.status()).isEmpty();
        assertThat(repo.commitSubjects()).containsExactly("Start");
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(repo.root().resolve(".git/repomem"))))
                .isEqualTo("rwx------");
        assertThat(new Shell(new TestRepo(sandbox, sandbox.root().resolve("linked"))).ok("list"))
                .contains("staging (local)");
        assertThat(new Shell(sandbox.cloneOf(repo, "clone")).ok("list")).isEmpty();
    }

    @Test
    void globalEntriesAreCommittedToTheirOwnRepositoryAndSeenFromEveryProject() throws IOException {
        String id = agent.write("I prefer tabs", "scope", "global");

        TestRepo global = new TestRepo(sandbox, sandbox.home().resolve(".repomem/global"));
        assertThat(global.commitSubjects()).containsExactly("chore(memory): add I prefer tabs");
        assertThat(global.read(global.pathOf(id))).contains("source: shop");
        assertThat(new Shell(sandbox.repo("other")).ok("search", "tabs")).contains(id, "(global)");
        assertThat(new Shell(global).ok("list").lines()).hasSize(1);
    }

    @Test
    void repomemHomeMovesTheGlobalScope() {
        sandbox.set("REPOMEM_HOME", "~/elsewhere");

        shell().ok("write", "I prefer tabs", "--scope", "global");

        assertThat(sandbox.home().resolve("elsewhere/global/.memory")).isDirectory();
        assertThat(sandbox.home().resolve(".repomem")).doesNotExist();
    }

    @Test
    void anEntryMovesBetweenScopesWithItsId() throws IOException {
        String id = agent.write("Run the linter first", "scope", "local", "tags", "lint");

        agent.update(id, "scope", "project");
        assertThat(repo.git("ls-files", ".memory")).contains(id);
        agent.update(id, "scope", "global");

        assertThat(repo.git("ls-files", ".memory")).isEmpty();
        assertThat(agent.call("read_lite")).contains("1 entry:", "[→ " + id + "] Run the linter first [lint] (global)");
    }

    @Test
    void aMoveKeepsCommentsAndUnknownKeysAsWritten() throws IOException {
        String text = "# Ask the platform team first\nid: pool\ncontent: Ten connections # per pod\nx-sizes: [1, 2]\n";
        repo.entry("pool", text);

        agent.update("pool", "scope", "local");
        agent.update("pool", "scope", "project");

        assertThat(repo.read(repo.pathOf("pool"))).isEqualTo(text);
    }

    @Test
    void aMoveCarriesNoCredentialInAComment() throws IOException {
        String comment = "# postgres://shop:" + "Xk29" + "vqLm7Tz4@db.internal/shop\n";
        repo.write(".git/repomem/local/entries/pool.yaml", comment + "content: Ten connections\n");

        assertThat(agent.failure("update", "id", "pool", "scope", "project")).contains("in a comment");
        assertThat(repo.memoryFiles()).isEmpty();
        assertThat(agent.get("pool")).contains("(local)");
    }

    @Test
    void aSupersededEntryStaysArchivedInAnotherScope() {
        String old = agent.write("Use npm");
        String successor = agent.write("Use pnpm", "supersedes", old);

        assertThat(agent.update(old, "scope", "local")).contains("(local) (archived)");
        assertThat(agent.lite()).containsExactly(successor);
    }

    @Test
    void aMoveThatCannotRemoveTheOldFileSaysHowToFinish() throws IOException {
        repo.entry("pool", "content: Ten connections\n");
        Path obstacle = repo.write(".git/repomem/ledger", "a file where the folder should be");

        assertThat(agent.failure("update", "id", "pool", "scope", "local"))
                .contains("is in the local scope now", "a file is in the way")
                .endsWith("project:.memory/entries/pool.yaml");

        Files.delete(obstacle);
        agent.call("delete", "id", "project:.memory/entries/pool.yaml");
        assertThat(agent.get("pool")).contains("(local)");
    }

    @Test
    void anEntrySupersedesOnlyInItsOwnScope() {
        String team = agent.write("Use npm");

        assertThat(agent.failure("write", "content", "Use pnpm", "scope", "local", "supersedes", team))
                .contains("project scope");
    }

    @Test
    void outsideARepositoryOnlyTheGlobalScopeWorksEvenIfHomeIsUnderGit() throws IOException {
        new TestRepo(sandbox, sandbox.home()).git("init");
        try (Agent outside = new Agent(sandbox.environment(sandbox.home()), clock)) {
            assertThat(outside.failure("write", "content", "Text"))
                    .contains("not in a project's git repository", "scope=\"global\"");
            assertThat(outside.failure("search", "scope", "local")).contains("not in a project's git repository");
            String id = outside.write("Text", "scope", "global");
            assertThat(outside.call("search", "query", "text")).contains(id, "Only the global scope was read");
        }
        assertThat(sandbox.home().resolve(".memory")).doesNotExist();
    }

    @Test
    void theClientsRootsBeatTheWorkingDirectoryAndTheProjectArgumentBeatsBoth() throws IOException {
        TestRepo other = sandbox.repo("other");
        Path subfolder = Files.createDirectories(repo.root().resolve("src"));
        try (Agent rooted = new Agent(other.environment(), clock, subfolder)) {
            String first = rooted.write("For the root");
            String second = rooted.write("By path", "project", other.root().toString());

            assertThat(repo.git("ls-files", ".memory")).contains(first).doesNotContain(second);
            assertThat(Agent.ids(rooted.call("read_lite", "project", "other"))).containsExactly(second);
            assertThat(rooted.failure("write", "content", "Text", "project", "misspelt"))
                    .contains("'misspelt' is neither");
        }
    }

    @Test
    void betweenTwoRepositoriesTheErrorListsBoth() throws IOException {
        TestRepo other = sandbox.repo("other");
        try (Agent above = new Agent(sandbox.environment(sandbox.root()), clock);
                Agent both = new Agent(sandbox.environment(sandbox.home()), clock, repo.root(), other.root())) {
            for (Agent unsure : List.of(above, both)) {
                assertThat(unsure.failure("write", "content", "Text"))
                        .contains(repo.root().toString(), other.root().toString());
                assertThat(unsure.save("Text", "project", "other")).contains(".memory/entries");
            }
        }
        assertThat(other.memoryFiles()).hasSize(1);
        assertThat(repo.memoryFiles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked", "bare"})
    void aWriteFromASubfolderLandsAtThatWorkTreesRoot(String kind) throws IOException {
        TestRepo tree = new TestRepo(sandbox, sandbox.root().resolve("mon café"));
        if (kind.equals("bare")) {
            repo.git("clone", "--bare", ".", "../bare.git");
        }
        repo.git(
                "-C",
                kind.equals("bare") ? "../bare.git" : ".",
                "worktree",
                "add",
                "-b",
                "topic",
                tree.root().toString());
        Path subfolder = Files.createDirectories(tree.root().resolve("src/deep"));

        assertThat(shell().ok("-C", subfolder.toString(), "write", "From below"))
                .contains(" on topic");

        assertThat(tree.git("ls-files", ".memory")).contains("from-below");
        assertThat(tree.status()).isEmpty();
        assertThat(repo.commitSubjects()).containsExactly("Start");
    }
}
