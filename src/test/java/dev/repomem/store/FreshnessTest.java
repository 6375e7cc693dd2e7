package dev.repomem.store;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FreshnessTest extends InRepository {
    @Test
    void pullsAndBranchSwitchesShowInTheNextCall() throws IOException {
        String first = agent.write("The pool holds ten");
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        try (Agent teammate = new Agent(clone)) {
            assertThat(teammate.search("pool")).containsExactly(first);
            clone.git("branch", "before");
            agent.update(first, "content", "The pool holds two");
            String second = agent.write("The queue is durable");

            clone.git("pull");
            assertThat(teammate.call("search", "query", "pool")).contains("holds two");
            assertThat(teammate.search("queue")).containsExactly(second);

            clone.git("switch", "before");
            assertThat(teammate.call("read_lite")).contains("holds ten").doesNotContain(second);
            clone.git("switch", "--detach", "HEAD~");
            assertThat(teammate.lite()).isEmpty();
        }
    }

    @Test
    void anEditInPlaceShowsAfterTwoSecondsAndInANewProcessAtOnce() throws Exception {
        Path file = repo.entry("pool", "content: The pool holds ten\n");
        FileTime past = FileTime.from(Instant.now().minusSeconds(60).plusNanos(1));
        Files.setLastModifiedTime(file, past);
        Files.setLastModifiedTime(file.getParent(), past);
        assertThat(agent.search("ten")).containsExactly("pool");
        assertThat(shell().ok("list")).contains("ten");

        Files.writeString(file, "content: The pool holds six\n");

        assertThat(shell().ok("list")).contains("six");
        Thread.sleep(2_000);
        assertThat(agent.search("six")).containsExactly("pool");
    }

    @Test
    void inALargeStoreWhoseFoldersAreWatchedAnEditInPlaceShowsToo() throws Exception {
        for (int i = 0; i < 600; i++) {
            repo.entry("many/note" + i, "content: Note " + i + "\n");
        }
        Path file = repo.entry("few/pool", "content: The pool holds ten\n");
        assertThat(agent.search("ten")).containsExactly("pool");
        Thread.sleep(2_000);
        assertThat(agent.search("ten")).containsExactly("pool");

        Files.writeString(file, "content: The pool holds six\n");

        Thread.sleep(2_000);
        assertThat(agent.search("six")).containsExactly("pool");
    }

    @Test
    void doctorSaysWhenASparseCheckoutHidesTheEntries() throws IOException {
        String id = agent.write("Outside the cone");
        repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "src");
        assertThat(shell().run("doctor").out()).contains("leaves out 1 entry", "git sparse-checkout add .memory");

        repo.git("sparse-checkout", "add", ".memory");

        assertThat(shell().run("doctor").out()).doesNotContain("leaves out");
        assertThat(agent.lite()).containsExactly(id);
    }

    @Test
    void theCachedCatalogGivesWhatTheFilesGive() throws IOException {
        List<Path> files = List.of(
                repo.entry(
                        "a/b/deep", "content: Déjà vu\ntags: [x, y]\nfiles: [src]\npinned: true\nsupersedes: [gone]\n"),
                repo.entry("fact", "content: A fact\nlayer: lite\ntags: [y]\nkind: guardrail\nseverity: critical\n"),
                repo.entry("gone", "content: Replaced\n"),
                repo.entry("broken", "content: [\n"));
        for (Path file : files) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
        }

        String parsed = shell().ok("context");

        assertThat(repo.root().resolve(".git/repomem/cache/project.catalog")).isNotEmptyFile();
        assertThat(shell().ok("context")).isEqualTo(parsed).contains("Déjà vu [x, y]", "[= fact]", "broken.yaml");
    }

    @Test
    void badFilesAreNamedAndUntouchedAndHideNoOther() throws IOException {
        Path truncated = repo.entry("cut-short", "id: cut12345\nsummary: \"Half a");
        Path empty = repo.entry("empty", "");
        Files.createSymbolicLink(empty.resolveSibling("link.yaml"), repo.entry("good", "content: Served\n"));
        repo.write(".memory/entries/README.md", "Not an entry");

        String id = agent.write("Also served");

        assertThat(agent.call("read_lite"))
                .contains(
                        "[→ good]",
                        id,
                        "2 entries:",
                        "Cannot read .memory/entries/cut-short.yaml:2: ",
                        "empty.yaml",
                        "link.yaml: a symbolic link")
                .doesNotContain("README");
        assertThat(agent.failure("update", "id", "cut-short", "pinned", true)).contains("cannot be read");
        assertThat(truncated).hasContent("id: cut12345\nsummary: \"Half a");
        assertThat(empty).isEmptyFile();
        assertThat(shell().run("doctor").out()).contains("failed   Cannot read .memory/entries/empty.yaml");
    }

    @Test
    void filesAsPeopleSaveThemReadLikeCleanOnes() throws IOException {
        Files.write(repo.entry("wide", ""), "---\r\nTags: a, B\r\ncontent: Wide text\r\n".getBytes(UTF_16));
        repo.write(".memory/entries/short.YML", "\uFEFF# note\ncontent: Short text\n");

        assertThat(agent.call("read_lite")).contains("- [→ wide] Wide text [a, b]", "- [→ short] Short text");
    }
}
