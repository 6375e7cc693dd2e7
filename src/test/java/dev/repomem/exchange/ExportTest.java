package dev.repomem.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExportTest extends InRepository {
    @BeforeEach
    void writeEntries() throws IOException {
        repo.entry("full", """
                id: k3x9qd2m
                summary: "Deploy: <b>step</b> #1"
                kind: guardrail
                tags: ["no", "1.10"]
                created: 2026-03-01T09:30:00Z
                content: "  ## Why\\n```\\n<img src=x> 😀\\n"
                why: Because
                apply: "![a](b)"
                files: [{path: src/a.txt, seen: "v1:00"}]
                severity: critical
                on_commands: ["rm *"]
                on_paths: ["*.sql"]
                supersedes: [older]
                pinned: true
                confidence: 0.35
                source: elsewhere
                session: {id: s1, outcome: failed, errors: [one]}
                scope: mine
                x-more: {list: [a, {b: ""}]}
                """);
        repo.entry("older", "content: An old fact\nlayer: lite\ncreated: 2026-02-01\n");
        repo.entry("index", "content: An old fact\nstatus: archived\ncreated: 2026-02-02\n");
        shell().ok("write", "--scope", "local", "A private\u2028note\u001b[0m");
    }

    @Test
    void jsonLinesComeBackWithoutLossAndInTheirScopes() throws IOException {
        String lines = shell().ok("export");
        TestRepo other = sandbox.repo("other");

        new Shell(other).withInput(lines).ok("import", "-");

        assertThat(lines).hasLineCount(4).doesNotContain("\u2028", "\u001b");
        assertThat(withoutPaths(new Shell(other).ok("export"))).isEqualTo(withoutPaths(lines));
        assertThat(EntryReader.read(other.read(other.pathOf("k3x9qd2m")).getBytes(UTF_8), ""))
                .isEqualTo(EntryReader.read(repo.read(repo.pathOf("full")).getBytes(UTF_8), ""));
        assertThat(other.memoryFiles()).hasSize(3);
        assertThat(new Shell(other).withInput(lines).ok("import", "-")).contains("4 already there");
    }

    @Test
    void aTreeHasAnIndexInEachFolderAndKeepsTextAsText() throws IOException {
        shell().ok("export", "--format", "markdown", "-o", "tree");

        assertThat(repo.read("tree/index.md"))
                .endsWith("- [Archived](archived/index.md): 2 entries\n- [Guardrail](guardrail/index.md): 1 entry\n");
        assertThat(repo.read("tree/archived/index.md")).contains("(older.md)", "(index-2.md)");
        assertThat(repo.read("tree/guardrail/index.md")).contains("&lt;b&gt;step");
        assertThat(repo.read("tree/guardrail/full.md"))
                .contains("````text\n  ## Why\n```\n<img src=x> 😀\n````\n", "```text\n![a](b)\n```\n");
        assertThat(shell().ok("import", "tree")).doesNotContain("differ").endsWith("Nothing new to import.\n");
    }

    @Test
    void aTreeReplacesOnlyItsOwnFiles() throws IOException {
        shell().ok("export", "--format", "markdown", "-o", "tree");
        Path own = repo.write("tree/guardrail/mine.md", "Mine");
        Files.delete(repo.root().resolve(repo.pathOf("full")));

        shell().ok("export", "--format", "markdown", "-o", "tree");

        assertThat(own.getParent().toFile().list()).containsExactly("mine.md");
        repo.write("docs/index.md", "Ours");
        assertThat(shell().run("export", "--format", "markdown", "-o", "docs").err())
                .contains("is in the way");
        assertThat(repo.read("docs/index.md")).isEqualTo("Ours");
    }

    @Test
    void aDisputeKeepsBothSidesAndAnUnreadableFileFailsTheExport() throws IOException {
        repo.entry("torn", "<<<<<<< a\ncontent: Left\n=======\ncontent: Right\n>>>>>>> b\n");
        repo.entry("broken", "content: [");

        Shell.Outcome outcome = shell().run("export", "--scope", "project");

        assertThat(outcome.code()).isOne();
        assertThat(outcome.err()).contains("Left out .memory/entries/broken.yaml");
        assertThat(Samples.entries("e.jsonl", outcome.out()))
                .extracting(Entry::content)
                .contains("Left", "Right");
    }

    private static String withoutPaths(String lines) {
        return lines.replaceAll(",\"path\":\"[^\"]*\"}\n", "}\n");
    }
}
