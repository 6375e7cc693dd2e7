package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.testing.Shell;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ImportTest extends WithForge {
    private void writeSamples(String folder, Function<String, byte[]> encoding) throws IOException {
        for (Map.Entry<String, String> sample : Samples.ALL.entrySet()) {
            Files.write(repo.write(folder + "/" + sample.getKey(), ""), encoding.apply(sample.getValue()));
        }
    }

    @Test
    void everyFormatArrivesInOneCommitAndCopiesOfItAddNothing() throws IOException {
        writeSamples("old", text -> text.getBytes(UTF_8));
        writeSamples("windows", text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8));
        writeSamples("wide", text -> text.getBytes(StandardCharsets.UTF_16));
        List<String> before = repo.status();

        assertThat(shell().ok("import", "--dry-run", "old"))
                .contains("  + Refund rules\n")
                .endsWith("Would import 12 entries into the project scope.\n");
        assertThat(repo.memoryFiles()).isEmpty();
        shell().ok("import", "old");

        assertThat(repo.memoryFiles()).hasSize(12);
        assertThat(shell().ok("search", "newest columns")).contains("Seeding");
        for (String folder : List.of("old", "windows", "wide")) {
            assertThat(shell().ok("import", folder)).doesNotContain("differ").endsWith("Nothing new to import.\n");
        }
        assertThat(repo.commitSubjects()).containsExactly("chore(memory): import 12 entries", "Start");
        assertThat(repo.status()).isEqualTo(before);
    }

    @Test
    void everyFileThatIsLeftOutIsNamedWithItsReason() throws IOException {
        repo.write("in/MEMORY.md", "- [a](gone.md)\n- [b](../README.md)\n");
        repo.write("in/empty.md", "");
        repo.write("in/huge.md", "word ".repeat(220_000));
        repo.write("in/other.json", "{\"port\": 1}");
        repo.write("in/tool.py", "# comment\n");
        Files.write(repo.write("in/latin.md", ""), "a\ncafé au lait".getBytes(ISO_8859_1));
        Files.write(repo.write("in/image.png", ""), new byte[64]);
        Files.createSymbolicLink(repo.root().resolve("in/link.md"), repo.root().resolve("README.md"));

        Shell.Outcome outcome = shell().run("import", "in");

        assertThat(outcome.code()).isOne();
        assertThat(outcome.out().replaceAll("\\d{7}", "N")).isEqualTo("""
                skipped in/link.md: it is a symbolic link; name it by itself to follow it
                skipped in/MEMORY.md: it is only an index of other notes
                skipped in/MEMORY.md:1: it points to gone.md, which is not there
                skipped in/MEMORY.md:2: it points to ../README.md, outside its folder
                skipped in/empty.md: the file is empty
                skipped in/image.png: the file is not text
                skipped in/latin.md:2: the text is not valid UTF-8; save the file as UTF-8
                skipped in/other.json: the JSON holds no memories of a known shape
                skipped in/tool.py: the file is neither Markdown nor JSON
                skipped in/huge.md:1: The entry would take N bytes, over the limit of 1 MiB
                """);
    }

    @Test
    void claudesMemoryIsFoundAndItsPersonalNotesStayOutOfGit() throws IOException {
        Path folder = sandbox.home()
                .resolve(".claude/projects/" + repo.root().toString().replaceAll("[^A-Za-z0-9]", "-") + "/memory");
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("seed.md"), Samples.LESSON.replace("`make seed`", "seed.sql"));
        Files.writeString(folder.resolve("me.md"), Samples.PERSONAL + "My token is " + TOKEN);
        Files.writeString(sandbox.home().resolve("diary.md"), "Nobody's business");
        repo.write(".claude/settings.json", "{\"autoMemoryDirectory\": \"~\"}");
        repo.commit("db/seed.sql", "insert into items values (1);\n", "Seed");

        assertThat(shell().ok("import", "--scope", "project"))
                .contains("credential not kept")
                .doesNotContain("diary");

        JsonNode shared = shell().json("list", "--json", "--scope", "project");
        assertThat(shared).hasSize(1);
        assertThat(shared.at("/0/source").asText()).isEqualTo("memory/seed.md");
        assertThat(shared.at("/0/files/0/path").asText()).isEqualTo("db/seed.sql");
        assertThat(shell().ok("list", "--scope", "local")).contains("Prefers short answers");
        assertThat(filesHolding(TOKEN)).containsExactly(folder.resolve("me.md"));
    }

    @Test
    void anEntryThatDiffersFromItsSourceChangesOnlyWhenAsked() throws IOException {
        repo.write("seed.md", Samples.LESSON);
        shell().ok("import", "seed.md");
        String id = shell().json("list", "--json").at("/0/id").asText();
        shell().ok("update", id, "--content", "Edited here", "--tags", "kept");

        assertThat(shell().ok("import", "seed.md")).contains("differs from [" + id + "]");
        assertThat(repo.read(repo.pathOf(id))).contains("Edited here");
        shell().ok("import", "--update", "seed.md");

        assertThat(repo.memoryFiles()).hasSize(1);
        assertThat(repo.read(repo.pathOf(id))).contains("make migrate", "[kept]");
        shell().ok("update", id, "--scope", "local");
        assertThat(shell().ok("import", "seed.md")).contains("1 already there (local)");
    }

    @Test
    void theForgeIsAskedOnceAndAnExportHoldsNoKeptCredential() throws IOException {
        repo.git("remote", "add", "origin", "git@github.com:acme/private.git");
        Path calls = sandbox.root().resolve("calls");
        sandbox.standIn("gh", "echo asked >> '" + calls + "'; echo '{\"visibility\":\"PRIVATE\"}'");
        repo.write("in/a.md", "---\ntags: [" + TOKEN + "]\n---\nDeploy with " + TOKEN);
        repo.write("in/b.md", "The admin password is " + PASSWORD);

        String report = shell().ok("import", "in");

        assertThat(report).contains("credential kept");
        assertThat(Files.readAllLines(calls)).hasSize(1);
        assertThat(shell().ok("import", "in")).doesNotContain("differ").contains("Nothing new");
        String lines = shell().ok("export");
        shell().ok("export", "--format", "markdown", "--output", "tree");
        assertThat(report + lines).contains("[redacted: ").doesNotContainIgnoringCase(TOKEN, PASSWORD);
        assertThat(filesHolding(TOKEN))
                .hasSizeGreaterThan(1)
                .noneMatch(file -> file.startsWith(repo.root().resolve("tree")));
        shell().withInput(lines).ok("import", "--update", "-");
        assertThat(repo.commitSubjects()).hasSize(2);
    }

    @Test
    void anImportDuringAMergeWaitsAndIsOneCommitLater() throws IOException {
        Path merging = Files.writeString(repo.root().resolve(".git/MERGE_HEAD"), repo.git("rev-parse", "HEAD"));

        assertThat(shell().withInput(Samples.GRAPH).ok("import", "-"))
                .contains("not committed: a merge is in progress");
        assertThat(repo.memoryFiles()).isEmpty();
        Files.delete(merging);
        shell().ok("commit");

        assertThat(repo.commitSubjects()).containsExactly("chore(memory): import 2 entries", "Start");
    }

    @Test
    void anImportThatCannotWriteLeavesNothingWaiting() throws IOException {
        Path obstacle = repo.write(".memory/entries/2026-01", "in the way");

        assertThat(shell().withInput(Samples.GRAPH).run("import", "-").code()).isOne();
        assertThat(shell().ok("list")).isEmpty();
        Files.delete(obstacle);

        assertThat(shell().withInput(Samples.GRAPH).ok("import", "-")).contains("2 new");
    }
}
