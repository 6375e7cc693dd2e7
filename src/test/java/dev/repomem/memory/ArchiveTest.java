package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchiveTest extends InRepository {
    private static final String TOKEN = "gh" + "p_" + "Zk3Tq9Lw".repeat(4) + "u7Xc";

    @Test
    void aFolderComesBackFromAnyDirectoryAndARefusalStopsNoOther() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("tasks/a.md", "tasks/b.md", "tasks/c.md", "tasks-old/d.md")) {
            files.add(repo.write("docs/" + name, "Text of " + name));
        }
        archive("docs");
        for (Path file : files) {
            Files.delete(file);
        }
        repo.write("docs/tasks/a.md", "Newer");

        shell().ok("restore", files.get(1).toString());
        Shell.Outcome outcome = shell().run("-C", "docs", "restore", "tasks/");

        assertThat(outcome.err()).contains("A different file is at docs/tasks/a.md");
        assertThat(outcome.out()).contains("same text: docs/tasks/b.md", "restored docs/tasks/c.md");
        assertThat(files.get(2)).hasContent("Text of tasks/c.md");
        assertThat(files.get(3)).doesNotExist();
    }

    private String archive(String... paths) {
        return agent.call("archive_docs", "paths", List.of(paths));
    }

    @Test
    void twelveTaskDocumentsStayOutOfTheStartAreFoundOnRequestAndComeBack() throws IOException {
        agent.write("Seed after migrating");
        String start = shell().ok("context");
        List<String> endings = List.of("", "\n", "\n\n\n", "\r\n", "\t \n---\n  a: #b\n", "\r\nmixed\nends\r");
        Map<Path, byte[]> originals = new HashMap<>();
        for (int i = 0; i < 12; i++) {
            // Two of them have the same text.
            String text = (i > 5 ? "\uFEFF" : "") + "# Task " + i % 11 + "\r\n\r\nThrottle the café's logins";
            text = (i % 3 == 0 ? text : text.replace("\r", "")).substring(i == 11 ? 1 : 0) + endings.get(i % 6);
            byte[] bytes = (i == 11 ? repo.read("docs/tasks/0.md") : text)
                    .getBytes(i == 10 ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8);
            originals.put(Files.write(repo.write("docs/tasks/" + i + ".md", ""), bytes), bytes);
        }
        List<String> commits = repo.commitSubjects();

        List<String> ids = Agent.ids(agent.call("archive_docs", "paths", "docs/tasks", "label", "Sprint-12"));

        assertThat(repo.commitSubjects())
                .hasSize(commits.size() + 1)
                .startsWith("chore(memory): archive 12 documents as sprint-12");
        assertThat(shell().ok("context")).isEqualTo(start);
        assertThat(agent.search("throttle")).doesNotContainAnyElementsOf(ids);
        assertThat(agent.call("search", "query", "throttle", "kind", "document"))
                .contains("archived=true includes it");
        assertThat(agent.search("throttle", "archived", true, "tags", "sprint-12", "limit", 20))
                .hasSize(12)
                .containsExactlyInAnyOrderElementsOf(ids);
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        ids.forEach(id -> new Shell(clone).ok("restore", id));
        originals.forEach((file, bytes) -> {
            assertThat(file).hasBinaryContent(bytes);
            assertThat(clone.root().resolve(repo.root().relativize(file))).hasBinaryContent(bytes);
        });
    }

    @Test
    void archivingAgainAddsALabelOrAVersionAndNoCopy() throws IOException {
        Path file = repo.write("plan.md", "---\nowner: ops\n---\n# Move the queue\n\nFirst draft\n");
        String first = archive("plan.md");
        String id = Agent.ids(first).get(0);
        assertThat(first)
                .startsWith("Archived 1 document:\n- [→ " + id + "] Move the queue (plan.md) (archived)\ncommitted ");

        assertThat(archive("./plan.md", file.toString()))
                .contains("already had 1", id)
                .doesNotContain("committed");
        assertThat(agent.call("archive_docs", "paths", "plan.md", "label", "q4"))
                .contains(id, "[q4]", "committed");
        clock.advance(Duration.ofMinutes(1));
        repo.write("plan.md", "Second draft");
        archive("plan.md");

        assertThat(repo.memoryFiles()).hasSize(2);
        assertThat(shell().run("restore", id).err()).contains("A different file is at plan.md");
        assertThat(shell().ok("restore", "plan.md")).isEqualTo("already there, with the same text: plan.md\n");
        Files.delete(file);
        assertThat(shell().json("restore", "plan.md", "--json").get("source").asText())
                .isEqualTo("plan.md");
        assertThat(file).hasContent("Second draft");
    }

    @Test
    void whatMayNotBeSharedIsNamedAndStopsNothingElse() throws IOException {
        Path outside = Files.writeString(sandbox.root().resolve("outside.md"), "Not ours");
        repo.write(".gitignore", "private.md\n");
        repo.write(".gitattributes", "vault.md filter=crypt\n");
        for (String name :
                List.of("good.md", "private.md", "vault.md", "code.py", "nested/.git", "nested/a.md", TOKEN + ".md")) {
            repo.write("docs/" + name, "Some text");
        }
        repo.write("docs/deploy.md", "# Deploy\nUse " + TOKEN);
        repo.write("docs/empty.md", " \n");
        repo.write("docs/large.md", "word ".repeat(250_000));
        Files.write(repo.root().resolve("docs/latin.md"), new byte[] {'a', (byte) 0xe9});
        Files.createSymbolicLink(repo.root().resolve("docs/link.md"), outside);

        String reply = archive("docs", "../outside.md", ".git/config", "gone.md");

        assertThat(reply)
                .startsWith("Not archived, so keep these 13 files:")
                .contains(
                        "docs/code.py: its name is not a document's",
                        "../outside.md: it is not a path inside",
                        "docs/link.md: it is a symbolic link",
                        "docs/nested: it is in a submodule",
                        ".git/config: it is in .git",
                        "docs/private.md: git ignores it",
                        "docs/vault.md: git stores it through a filter",
                        "docs/deploy.md: line 2 holds a credential (github-token)",
                        "its name or its title holds a credential",
                        "docs/empty.md: it is empty",
                        "docs/large.md: it is over the limit",
                        "docs/latin.md: it is not text",
                        "gone.md: there is no such file",
                        "Archived 1 document:")
                .doesNotContain(TOKEN);
        assertThat(repo.memoryFiles()).singleElement().asString().contains("good");
        assertThat(agent.failure("archive_docs", "paths", "docs/private.md")).startsWith("Nothing was archived.");
        assertThat(agent.failure("archive_docs", "paths", "docs", "scope", "local"))
                .contains("Unknown argument");
        assertThat(agent.failure("archive_docs", "paths", "docs", "label", TOKEN))
                .contains("label")
                .doesNotContain(TOKEN);
    }

    @Test
    void aPulledSourceLeadsNowhereThatAPullCouldNot() throws IOException {
        Path outside = Files.createDirectory(sandbox.root().resolve("outside"));
        Files.createSymbolicLink(repo.root().resolve("link"), outside);
        Files.createSymbolicLink(repo.root().resolve("dangling.md"), outside.resolve("a.md"));
        repo.write(".gitignore", "*.local.json\n");
        List<String> sources = List.of(
                "../outside/a.md",
                outside + "/a.md",
                "link/a.md",
                "dangling.md",
                ".git/a.md",
                "docs/.GIT/a.md",
                ".memory/config.yaml",
                "..\\outside\\a.md",
                "settings.local.json");
        for (int i = 0; i < sources.size(); i++) {
            repo.entry(
                    "doc" + i, "kind: document\nstatus: archived\ncontent: Text\nsource: '" + sources.get(i) + "'\n");
        }

        for (int i = 0; i < sources.size(); i++) {
            Shell.Outcome outcome = shell().run("restore", "doc" + i);

            assertThat(outcome.code()).isEqualTo(1);
            assertThat(outcome.err()).contains("was not restored");
            assertThat(Files.exists(repo.root().resolve(sources.get(i)))).isFalse();
        }
        assertThat(outside).isEmptyDirectory();
    }
}
