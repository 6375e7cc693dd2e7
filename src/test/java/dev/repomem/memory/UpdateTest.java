package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpdateTest extends InRepository {
    @Test
    void onlyTheGivenFieldsChangeAndCommentsSurvive() throws IOException {
        repo.commit(".memory/entries/pool.yml", """
                # Checked against production.
                Content: Raise the pool size
                x-owner: platform
                why: It runs dry
                """, "Add a note");

        agent.update("pool", "pinned", "true", "why", "");

        assertThat(repo.read(".memory/entries/pool.yml"))
                .contains(
                        "# Checked against production.\n",
                        "id: pool\n",
                        "Content: Raise the pool size\n",
                        "x-owner: platform\n",
                        "pinned: true\n")
                .doesNotContain("why", "summary");
        assertThat(repo.commitSubjects()).startsWith("chore(memory): update Raise the pool size");
    }

    @Test
    void aSummaryThatWasMadeFromTheContentFollowsIt() {
        String derived = agent.write("Use npm");
        String given = agent.write("Use yarn", "summary", "Package manager");

        assertThat(agent.update(derived, "content", "Use pnpm")).contains("] Use pnpm\n");
        assertThat(agent.update(given, "content", "Use bun")).contains("] Package manager\n");
        assertThat(agent.update(given, "summary", "")).contains("] Use bun\n");
    }

    @Test
    void anUpdateThatChangesNothingMakesNoCommit() throws IOException {
        String id = agent.write("Use pnpm", "kind", "convention");

        assertThat(agent.update(id, "kind", "Convention")).contains("unchanged");
        assertThat(repo.commitSubjects()).hasSize(2);
    }

    @Test
    void anOutdatedVersionIsRefused() {
        String id = agent.write("Use npm");
        String version = agent.get(id)
                .lines()
                .filter(line -> line.startsWith("version: "))
                .findFirst()
                .orElseThrow()
                .substring(9);
        agent.update(id, "content", "Use pnpm", "if_version", version);

        assertThat(agent.failure("update", "id", id, "content", "Use yarn", "if_version", version))
                .contains("has changed");
        assertThat(agent.get(id)).endsWith("\nUse pnpm");
    }

    @Test
    void badUpdatesSayWhyAndChangeNothing() throws IOException {
        String id = agent.write("Use pnpm");

        assertThat(agent.failure("update", "id", id)).contains("names no field");
        assertThat(agent.failure("update", "id", id, "content", "")).contains("content is empty");
        assertThat(agent.failure("update", "id", id, "pinned", "maybe")).contains("true or false");
        assertThat(agent.failure("update", "id", id, "secrets", "none")).contains("Unknown argument");
        assertThat(agent.failure("update", "id", id, "supersedes", id)).contains("replace itself");
        assertThat(agent.failure("delete", "id", id, "dry_run", true)).contains("Unknown argument");
        assertThat(agent.failure("delete")).contains("'id' is missing");
        assertThat(repo.commitSubjects()).hasSize(2);
    }

    @Test
    void anIdMayBeAUniquePrefixAndAnExactMatchWins() throws IOException {
        repo.entry("abcd", "content: Short\n");
        repo.entry("abcde111", "content: First\n");
        repo.entry("abcde222", "content: Second\n");

        assertThat(agent.get("abcd")).endsWith("Short");
        assertThat(agent.get("ABCDE1")).endsWith("First");
        assertThat(agent.get("[→ abcde222]")).endsWith("Second");
        assertThat(agent.get("- [→ abcde222] Second [tag] (global)")).endsWith("Second");
        assertThat(agent.failure("get", "id", "abcde")).contains("2 entries", "abcde111, abcde222");
        assertThat(agent.failure("get", "id", "abc")).contains("at least its first 4");
        assertThat(agent.failure("get", "id", "../../README.md")).contains("No entry has the id");
    }

    @Test
    void twoFilesWithOneIdAreBothShownAndReachedByPath() throws IOException {
        repo.entry("one", "id: same1234\ncontent: First\n");
        repo.entry("two", "id: same1234\ncontent: Second\n");

        assertThat(agent.lite()).hasSize(2);
        assertThat(agent.failure("delete", "id", "same1234")).contains("project:.memory/entries/two.yaml");
        agent.call("delete", "id", "project:.memory/entries/two.yaml");
        assertThat(agent.get("same1234")).endsWith("First");
    }

    @Test
    void anArchivedEntryShowsOnlyWhenAskedFor() {
        String id = agent.write("Use the old deploy script");

        assertThat(agent.update(id, "status", "archived")).contains("(archived)");
        assertThat(agent.lite()).isEmpty();
        assertThat(agent.search("deploy")).isEmpty();
        assertThat(agent.search("deploy", "archived", "true")).containsExactly(id);
        agent.update(id, "status", "");
        assertThat(agent.lite()).containsExactly(id);
    }

    @Test
    void aSupersededEntryCountsAsArchivedAndStaysSoWhenItsSuccessorIsDeleted() throws IOException {
        String old = agent.write("Use npm");
        String before = repo.read(repo.pathOf(old));
        String successor = agent.write("Use pnpm, not npm", "supersedes", old.substring(0, 6));

        assertThat(agent.lite()).containsExactly(successor);
        assertThat(agent.get(old)).contains("Superseded by " + successor);
        assertThat(repo.read(repo.pathOf(old))).isEqualTo(before);
        assertThat(agent.failure("update", "id", old, "supersedes", successor)).contains("replace itself");

        assertThat(agent.call("delete", "id", successor)).contains("Archived " + old);
        assertThat(agent.lite()).isEmpty();
        assertThat(repo.git("show", "--name-status", "--no-renames", "--format=", "HEAD")
                        .lines())
                .hasSize(2);
    }

    @Test
    void entriesThatSupersedeEachOtherAreDisputedUntilAThirdReplacesThem() throws IOException {
        repo.entry("left", "content: Use npm\nsupersedes: [right]\n");
        repo.entry("right", "content: Use yarn\nsupersedes: [left]\n");

        assertThat(agent.call("read_lite")).contains("Use npm (disputed)", "Use yarn (disputed)");
        String third = agent.write("Use pnpm", "supersedes", "left, right");
        assertThat(agent.lite()).containsExactly(third);
    }

    @Test
    void confirmAnchorsTheFilesToTodaysCode() throws IOException {
        repo.write("src/pool.py", "size = 10\ntimeout = 30\n");
        String id = agent.write(
                "The pool is small", "files", List.of(repo.root() + "/src/pool.py", "./src/", "src\\gone.py"));
        String before = repo.read(repo.pathOf(id));
        assertThat(before)
                .containsPattern("path: src/pool.py\n +seen: v1:[0-9a-f]{20}\n")
                .contains("src\n", "src/gone.py\n");

        repo.write("src/pool.py", "size  =  10\n\ntimeout = 30\n");
        assertThat(agent.update(id, "confirm", true)).contains("unchanged");
        repo.write("src/pool.py", "def connect(url): return Engine(url)\n");
        assertThat(agent.update(id, "files", List.of("src/pool.py", "src", "src/gone.py")))
                .contains("unchanged");
        assertThat(agent.update(id, "confirm", true)).contains("committed");
        assertThat(repo.read(repo.pathOf(id))).isNotEqualTo(before);
    }

    @Test
    void aConflictShowsBothSidesAndIsSettledOnlyWhole() throws IOException {
        repo.commit(".memory/entries/pool.yaml", """
                id: pool1234
                <<<<<<< HEAD
                content: The pool holds 10
                =======
                content: The pool holds 20
                >>>>>>> other
                """, "Merge badly");

        assertThat(agent.get("pool1234")).contains("(disputed)", "holds 10", "holds 20");
        assertThat(agent.failure("update", "id", "pool1234", "pinned", true)).contains("differ in: content");
        assertThat(agent.update("pool1234", "content", "The pool holds 10"))
                .contains("committed")
                .doesNotContain("disputed");
        assertThat(repo.read(".memory/entries/pool.yaml")).isEqualTo("id: pool1234\ncontent: The pool holds 10\n");
    }

    @Test
    void serversThatUpdateOneEntryLoseNoUpdate() throws Exception {
        String id = agent.write("Shared");
        ExecutorService threads = Executors.newFixedThreadPool(2);
        List<Callable<Void>> servers = Stream.of("why", "apply")
                .<Callable<Void>>map(field -> () -> {
                    try (Agent other = new Agent(repo)) {
                        for (int i = 0; i < 8; i++) {
                            other.update(id, field, "round " + i);
                            assertThat(other.get(id)).containsIgnoringCase(field + ": round " + i);
                        }
                    }
                    return null;
                })
                .toList();
        for (Future<Void> server : threads.invokeAll(servers)) {
            server.get();
        }
        threads.shutdown();

        assertThat(repo.read(repo.pathOf(id))).contains("why: round 7", "apply: round 7");
        assertThat(repo.commitSubjects()).hasSize(18);
    }
}
