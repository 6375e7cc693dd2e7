package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Code;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StalenessTest extends InRepository {
    private static final String POOL = Code.of("pool", 60);

    private String id;

    @BeforeEach
    void saveAnEntryAboutAFile() throws IOException {
        repo.commit("src/pool.py", POOL, "Add the pool");
        id = agent.write("The pool must stay below ten connections", "files", "src/pool.py");
    }

    @Test
    void aRewriteShowsWhereverTheEntryDoesUntilItIsConfirmed() throws IOException {
        repo.commit("src/pool.py", Code.of("queue", 60), "Replace the pool");

        assertThat(List.of(
                        agent.call("read_lite"),
                        agent.call("search", "query", "connections"),
                        shell().ok("context"),
                        agent.get(id)))
                .allMatch(text -> text.contains("(stale: src/pool.py changed)"));
        assertThat(agent.get(id)).contains("Stale: src/pool.py has changed in substance", "Replace the pool");
        assertThat(shell().json("get", id, "--json").at("/stale/0").asText()).contains("of its text differs");

        assertThat(agent.update(id, "confirm", true)).doesNotContain("stale");
        assertThat(shell().ok("context")).doesNotContain("stale");
    }

    @Test
    void aFileThatIsNotThereIsNamedWhenItIsGiven() {
        String warning = "Not in the project, so changes to it are not followed: src/pool.py,src/db.py.";

        assertThat(agent.save("Close each connection", "files", "src/pool.py,src/db.py"))
                .contains(warning);
        assertThat(agent.update(id, "files", List.of("src", "src/pool.py,src/db.py")))
                .contains(warning);
        assertThat(agent.update(id, "why", "The database has twenty")).doesNotContain("Not in the project");
    }

    @Test
    void whiteSpaceAndSmallEditsAreNotStale() throws IOException {
        repo.write(
                "src/pool.py",
                "\uFEFF" + POOL.replace("    ", "\t").replace("\n", "\r\n\r\n").replace(" = ", "="));
        assertThat(agent.get(id)).doesNotContainIgnoringCase("stale");

        repo.write("src/pool.py", POOL.replace("pool7 ", "size ") + Code.of("extra", 3));
        assertThat(agent.get(id)).doesNotContainIgnoringCase("stale");
    }

    @Test
    void aDeletedFileIsStaleAndConfirmingDropsIt() throws IOException {
        repo.git("rm", "src/pool.py");
        repo.git("commit", "-m", "Drop the pool");

        assertThat(agent.call("read_lite")).contains("(stale: src/pool.py deleted)");
        assertThat(agent.update(id, "confirm", true)).doesNotContain("stale");
        assertThat(repo.read(repo.pathOf(id))).doesNotContain("files:");
    }

    @Test
    void renamesAreFollowedAndARewriteAfterThemShows() throws IOException {
        repo.git("mv", "src", "lib");
        repo.git("commit", "-m", "Move");
        repo.git("mv", "lib/pool.py", "lib/db.py");

        assertThat(agent.get(id)).contains("src/pool.py is now lib/db.py").doesNotContain("stale");
        assertThat(agent.search("", "file", "lib/db.py")).containsExactly(id);

        repo.git("commit", "-m", "Rename");
        repo.commit("lib/db.py", Code.of("queue", 60), "Rewrite");
        assertThat(agent.get(id)).contains("(stale: lib/db.py changed)");

        agent.update(id, "confirm", true);
        assertThat(repo.read(repo.pathOf(id))).contains("path: lib/db.py").doesNotContain("src/pool.py");
    }

    @Test
    void aShallowCloneOfASquashFollowsARenameAndSeesADeletion() throws IOException {
        repo.git("switch", "-c", "topic");
        repo.commit("src/cache.py", Code.of("cache", 40), "Add a cache");
        String cache = agent.write("The cache is cold on Mondays", "files", "src/cache.py");
        repo.git("rm", "src/cache.py");
        repo.git("mv", "src/pool.py", "connections.py");
        repo.git("commit", "-m", "Tidy");
        repo.git("switch", "main");
        repo.git("merge", "--squash", "topic");
        repo.git("commit", "-m", "Squash");
        repo.git("clone", "--depth=1", repo.root().toUri().toString(), "../shallow");

        Shell shallow = new Shell(new TestRepo(sandbox, sandbox.root().resolve("shallow")));

        assertThat(shallow.ok("get", id)).contains("is now connections.py").doesNotContain("stale");
        assertThat(shallow.ok("get", cache)).contains("(stale: src/cache.py missing)");
    }

    @Test
    void aMoveThatGitMissesIsFollowedThroughEdits() throws IOException {
        repo.git("rm", "src/pool.py");
        repo.write("lib/pool.py", (Code.of("pool", 45) + Code.of("extra", 8)).replace("    ", "\t"));
        repo.git("add", "lib");
        repo.git("commit", "-m", "Move");
        repo.git("clone", "--depth=1", repo.root().toUri().toString(), "../shallow");

        for (TestRepo clone : List.of(repo, new TestRepo(sandbox, sandbox.root().resolve("shallow")))) {
            assertThat(new Shell(clone).ok("get", id))
                    .contains("is now lib/pool.py")
                    .doesNotContain("stale");
        }
    }

    @Test
    void anOlderFileThatIsSomewhatAlikeDoesNotStandInForADeletedOne() throws IOException {
        repo.commit("lib/pool.py", Code.of("pool", 45) + Code.of("extra", 8), "Add a second pool");
        repo.git("rm", "src/pool.py");
        repo.commit("other.py", Code.of("other", 9), "Drop the first");

        assertThat(agent.get(id)).contains("(stale: src/pool.py deleted)");
    }

    @Test
    void aFolderIsFollowedAndIsStaleOnlyWhenItHasGone() throws IOException {
        String folder = agent.write("Everything here is synchronous", "files", "src/");
        repo.git("mv", "src", "app");
        repo.git("commit", "-m", "Move");
        assertThat(agent.get(folder)).contains("src is now app").doesNotContain("stale");

        repo.git("rm", "-r", "app");
        assertThat(agent.get(folder)).contains("(stale: app deleted)");
    }

    @Test
    void whatIsNotThereForAGoodReasonIsNotStale() throws IOException {
        repo.commit(".gitignore", ".env\n", "Ignore");
        Path ignored = repo.write(".env", "A=1\n");
        agent.write("About files that a teammate lacks", "files", List.of(".env", "planned.py"));
        Files.delete(ignored);
        repo.entry(
                "outside", "content: Pulled\nfiles: [{path: ../home/.gitconfig, seen: 'v1:00000000000000000000'}]\n");
        repo.git("sparse-checkout", "set", ".memory");

        assertThat(repo.root().resolve("src/pool.py")).doesNotExist();
        assertThat(agent.call("read_lite")).contains("3 entries").doesNotContain("stale");
    }

    @Test
    void withoutFilesUpToFiveThatTheTextNamesAreAnchored() throws IOException {
        repo.write(".gitignore", "secret.txt\n");
        repo.write("secret.txt", "x");
        List<String> names = List.of("a1.txt", "a2.txt", "a3.txt", "a4.txt", "a5.txt", "a6.txt");
        for (String name : names) {
            repo.write(name, name);
        }

        String few = agent.write("See `pool.py:12`, secret.txt, nowhere.py and ./README.md.");
        String many = agent.write("Touch " + String.join(", ", names));

        assertThat(agent.get(few)).contains("files: [src/pool.py, README.md]");
        assertThat(agent.get(many)).contains("files: " + names.subList(0, 5));
    }
}
