package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.DurableFiles;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriteTest extends InRepository {
    @Test
    void aWriteIsOneFileInOneCommit() throws IOException {
        String reply = agent.save(
                "Edit strings.csv,\nthen run the generator.\n",
                "summary",
                "Run gen-translations after editing the CSV files",
                "kind",
                "workflow",
                "tags",
                List.of("Translations", "i18n", "translations"),
                "why",
                "The JSON files are generated.");

        String id = Agent.ids(reply).get(0);
        String path = ".memory/entries/2026-12/run-gen-translations-after-" + id + ".yaml";
        assertThat(id).matches("[a-z][a-z0-9]{7}");
        assertThat(reply).isEqualTo("""
                - [→ %s] Run gen-translations after editing the CSV files [translations, i18n]
                saved %s
                committed %s on main, as a commit of its own""".formatted(id, path, repo.git("rev-parse", "--short=7", "HEAD")));
        assertThat(repo.read(path)).isEqualTo("""
                id: %s
                summary: Run gen-translations after editing the CSV files
                kind: workflow
                tags: [translations, i18n]
                created: 2026-12-25T09:30:01Z
                content: |
                  Edit strings.csv,
                  then run the generator.
                why: The JSON files are generated.
                """.formatted(id));
        assertThat(repo.git("show", "--name-only", "--format=%s", "HEAD"))
                .isEqualTo("chore(memory): add Run gen-translations after editing the CSV files\n\n" + path);
    }

    @Test
    void theUsersOwnWorkStaysAsItWas() throws IOException {
        repo.commit("edited.txt", "one\n", "Add a file");
        repo.write("staged.txt", "staged\n");
        repo.git("add", "staged.txt");
        repo.write("edited.txt", "two\n");
        repo.write(".env", "PORT=1\n");
        repo.entry("by-hand", "content: Written by hand\n");
        List<String> before = repo.status();

        String id = agent.write("Run migrations before seeding");

        assertThat(repo.status()).isEqualTo(before);
        assertThat(repo.git("show", "--name-only", "--format=", "HEAD")).isEqualTo(repo.pathOf(id));
    }

    @Test
    void repeatingAWriteAddsNoCommit() throws IOException {
        String id = agent.write("Run migrations before seeding");

        assertThat(agent.save("Run migrations before seeding\n")).contains(id, "already saved");
        assertThat(repo.commitSubjects()).containsExactly("chore(memory): add Run migrations before seeding", "Start");
    }

    @Test
    void repeatingAWriteAppliesItsOtherFields() throws IOException {
        String id = agent.write("Run migrations before seeding", "why", "The seed needs the tables");

        assertThat(agent.write("Run migrations before seeding", "tags", "db", "why", ""))
                .isEqualTo(id);
        assertThat(repo.read(repo.pathOf(id))).contains("tags: [db]", "why: The seed needs the tables");
    }

    @Test
    void anotherSummaryScopeOrStatusMakesANewEntry() {
        String id = agent.write("Use pnpm");
        String local = agent.write("Use pnpm", "scope", "local");
        String titled = agent.write("Use pnpm", "summary", "Package manager");
        agent.update(local, "status", "archived");

        assertThat(List.of(id, local, titled, agent.write("Use pnpm", "scope", "local")))
                .doesNotHaveDuplicates();
    }

    @Test
    void awkwardTextComesBackExactly() throws IOException {
        String content = "first\n---\n\tsecond  \n0123";
        String id = agent.write(content, "summary", "Deploy: step #1", "tags", List.of("no", "1.10"));

        JsonNode entry = shell().json("get", id, "--json");
        assertThat(entry.get("content").textValue()).isEqualTo(content);
        assertThat(entry.get("summary").textValue()).isEqualTo("Deploy: step #1");
        assertThat(entry.get("tags").toString()).isEqualTo("[\"no\",\"1.10\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[\"a\",\"b\"]", "a, b", "['a', 'b']", "[a, b]", " A ,b,a,"})
    void tagsAreAcceptedInSloppyForms(String tags) {
        assertThat(agent.save("Text", "tags", tags)).contains("] Text [a, b]\n");
    }

    @Test
    void nullIsNotGivenAndOnlyTagsAndIdsSplitAtCommas() throws IOException {
        String id = agent.write(
                "Text",
                "tags",
                null,
                "confidence",
                "0.5",
                "on_commands",
                "cut -d, *",
                "files",
                "[id]/page.tsx",
                "wait_for_previous",
                true);

        JsonNode entry = shell().json("get", id, "--json");
        assertThat(entry.get("tags")).isEmpty();
        assertThat(entry.get("confidence").doubleValue()).isEqualTo(0.5);
        assertThat(entry.get("on_commands").toString()).isEqualTo("[\"cut -d, *\"]");
        assertThat(entry.at("/files/0/path").textValue()).isEqualTo("[id]/page.tsx");
    }

    @Test
    void aListInSingleQuotesIsAList() throws IOException {
        String id = agent.write("Text", "on_commands", "['rm -rf *', 'cut -d, *']");

        assertThat(shell().json("get", id, "--json").get("on_commands").toString())
                .isEqualTo("[\"rm -rf *\",\"cut -d, *\"]");
    }

    @Test
    void contentThatShowsNothingIsRefused() {
        assertThat(agent.failure("write", "content", Character.toString(0x200B) + " " + Character.toString(0xA0)))
                .contains("no visible character");
        assertThat(agent.lite()).isEmpty();
    }

    @Test
    void theSummaryIsMadeFromTheFirstParagraphOrHeading() {
        assertThat(agent.save("# Releasing\nTag first.")).contains("] Releasing\n");
        assertThat(agent.save("Tag first,\nthen push.\n\nMore.")).contains("] Tag first, then push.\n");
        assertThat(agent.save("This sentence is long enough to stand alone. " + "And so on ".repeat(30)))
                .contains("] This sentence is long enough to stand alone.\n");
    }

    @Test
    void aLiteFactIsShownWhole() {
        String fact = "word ".repeat(59) + "final";

        assertThat(agent.save(fact, "layer", "lite")).startsWith("- [= ").contains(fact);
    }

    @Test
    void aSummaryWithoutLatinLettersGivesAFileNamedByItsId() throws IOException {
        String id = agent.write("部署前必须先运行数据库迁移");

        assertThat(repo.memoryFiles()).containsExactly(".memory/entries/2026-12/" + id + ".yaml");
        assertThat(agent.search("数据库")).containsExactly(id);
    }

    static Stream<Object[]> badWrites() {
        return Stream.of(
                new Object[] {"content", " \n", "The content is empty"},
                new Object[] {"content", Map.of("a", "b"), "'content' must be plain text"},
                new Object[] {"content", "x".repeat((1 << 20) + 1), "limit of 1 MiB"},
                new Object[] {"content", "é".repeat(600_000), "1 MiB"},
                new Object[] {"kind", "gotcha", "Unknown kind 'gotcha'\nUse one of: note, lesson"},
                new Object[] {"scope", "private", "Use one of: project, local, global"},
                new Object[] {"private", true, "Unknown argument 'private'"},
                new Object[] {"confidence", 2, "from 0 to 1"},
                new Object[] {"confidence", "0." + "9".repeat(1_000), "'confidence' must be a number"},
                new Object[] {"confidence", "NaN", "'confidence' must be a number"},
                new Object[] {"tags", IntStream.range(0, 65).boxed().toList(), "limit of 64"},
                new Object[] {"layer", "lite", "limited to 300 characters"},
                new Object[] {"files", "../other/a.txt", "leaves the repository"},
                new Object[] {"files", "/etc/hosts", "leaves the repository"},
                new Object[] {"supersedes", "nothing1", "No entry has the id 'nothing1'"});
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("badWrites")
    void badInputIsRefusedWithItsCause(String name, Object value, String cause) throws IOException {
        assertThat(agent.failure("write", "content", "Long enough. ".repeat(30), name, value))
                .contains(cause);
        assertThat(repo.root().resolve(".memory")).doesNotExist();
        assertThat(repo.commitSubjects()).containsExactly("Start");
    }

    @Test
    void aFileThatCannotBeWrittenIsNamedAndLeavesNoDraft() throws IOException {
        Path file = repo.write("drafts/entry.yaml/in-the-way", "").getParent();

        assertThatThrownBy(() -> DurableFiles.write(file, new byte[1]))
                .hasMessageStartingWith("Cannot write " + file + ": ");
        assertThat(file.getParent().toFile().list()).containsExactly("entry.yaml");
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamedAndTheNextWriteWorks() throws IOException {
        Path obstacle = repo.write(".memory/entries/2026-12", "a file where the folder should be");

        assertThat(agent.failure("write", "content", "First")).contains("2026-12: a file is in the way");
        assertThat(agent.lite()).isEmpty();

        Files.delete(obstacle);
        String id = agent.write("Second");
        assertThat(agent.lite()).containsExactly(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {".memory", ".memory/entries", ".memory/entries/2026-12"})
    void aLinkIsNeitherReadNorWrittenThrough(String link) throws IOException {
        Path outside = Files.createDirectories(sandbox.root().resolve("outside/entries"));
        Files.writeString(outside.resolve("other.yaml"), "content: Not ours\n");
        Files.createDirectories(repo.root().resolve(link).getParent());
        Files.createSymbolicLink(repo.root().resolve(link), outside.getParent());

        assertThat(agent.failure("write", "content", "Text")).contains("symbolic link");
        assertThat(agent.call("read_lite")).contains("symbolic link", "0 entries");
        try (Stream<Path> files = Files.walk(outside.getParent())) {
            assertThat(files).hasSize(3);
        }
    }

    @Test
    void twoClonesAddTheSameSummaryWithoutAConflictAndADeletionStays() throws IOException {
        String old = agent.write("An old note about the mail queue", "tags", "mail");
        TestRepo clone = sandbox.cloneOf(repo, "clone");
        try (Agent teammate = new Agent(clone)) {
            String ours = agent.write("Run migrations before seeding");
            agent.call("delete", "id", old);
            String theirs = teammate.write("Run migrations before seeding");

            clone.git("pull", "--no-rebase", "--no-edit");

            assertThat(teammate.lite()).containsExactlyInAnyOrder(ours, theirs);
        }
    }
}
