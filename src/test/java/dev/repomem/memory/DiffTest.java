package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.testing.WithForge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffTest extends WithForge {
    private static final String ESCAPE = "\033";

    private void commitAll() throws IOException {
        repo.git("add", "-A");
        repo.git("commit", "-m", "By hand");
    }

    private String diff(String... arguments) {
        return shell().ok(Stream.concat(Stream.of("diff"), Stream.of(arguments)).toArray(String[]::new))
                .replaceAll("since [0-9a-f]{7}", "since BASE");
    }

    @Test
    void aBranchsChangesAreShownByField() throws IOException {
        repo.entry("edit", "summary: Seeding\ntags: [db]\ncontent: |\n  1\n  2\n  3\n  4\n  5\nwhy: Old\n");
        repo.entry("shelve", "content: Use Jenkins\n");
        repo.entry("drop", "content: Use FTP\n");
        repo.entry("npm", "content: Use npm\n");
        repo.entry("move", "id: move\ncontent: Stays\n");
        repo.entry("seen", "content: About code\nfiles: [{path: a.c, seen: 'v1:1'}]\n");
        commitAll();
        repo.git("switch", "-c", "topic");
        repo.entry("edit", "summary: Seeding\nkind: lesson\ntags: [db, ci]\ncontent: |\n  1\n  2\n  3\n  4\n  five\n");
        repo.entry("shelve", "content: Use Jenkins\nstatus: archived\n");
        repo.entry("pnpm", "content: Use pnpm\nsupersedes: [npm]\n");
        repo.entry("seen", "content: About code\nfiles: [{path: a.c, seen: 'v1:2'}]\n");
        repo.git("rm", ".memory/entries/drop.yaml");
        repo.git("mv", ".memory/entries/move.yaml", ".memory/entries/moved.yaml");
        String uncommitted = diff();
        commitAll();
        repo.git("switch", "main");
        repo.commit(".memory/entries/later.yaml", "content: Only on main\n", "Move on");

        assertThat(diff("main...topic")).isEqualTo(uncommitted).isEqualTo("""
                added [pnpm] Use pnpm
                .memory/entries/pnpm.yaml
                + content: Use pnpm
                + supersedes: npm

                changed [edit] Seeding
                .memory/entries/edit.yaml
                - kind: note
                + kind: lesson
                - tags: db
                + tags: db, ci
                  content:
                   …
                    3
                    4
                -   5
                +   five
                - why: Old

                changed [move] Stays
                .memory/entries/moved.yaml
                  (Moved from .memory/entries/move.yaml)

                changed [seen] About code
                .memory/entries/seen.yaml
                  files: (confirmed against newer code)

                archived [shelve] Use Jenkins
                .memory/entries/shelve.yaml
                - status: active
                + status: archived

                archived [npm] Use npm
                .memory/entries/npm.yaml
                  (Superseded by pnpm.)

                removed [drop] Use FTP
                .memory/entries/drop.yaml
                - content: Use FTP

                1 entry added, 3 changed, 2 archived, 1 removed since BASE.
                """);
        JsonNode json = shell().json("diff", "main..topic", "--json");
        assertThat(json.findValuesAsText("id")).contains("later");
        assertThat(json.at("/1/fields/1").toString())
                .isEqualTo("{\"field\":\"tags\",\"before\":[\"db\"],\"after\":[\"db\",\"ci\"]}");
        assertThat(diff()).isEqualTo("No entry changed since BASE.\n");
    }

    @Test
    void anEntrysTextStaysText() throws IOException {
        repo.entry("evil", "summary: '<img src=x> @team'\ncontent: \"```\\n# Hi\\e[2J\\u202e\"\n");

        assertThat(diff("--format", "markdown")).isEqualTo("""
                ## Memory changes

                1 entry added since BASE.

                ### Added: &lt;img src=x&gt; `@team`

                `evil` in `.memory/entries/evil.yaml`

                ````diff
                + summary: <img src=x> @team
                + content:
                +   ```
                +   # Hi<U+001B>[2J<U+202E>
                ````
                """);
        assertThat(diff()).doesNotContain(ESCAPE);
        assertThat(shell().atTerminal().ok("diff"))
                .contains(ESCAPE + "[32m+   # Hi<U+001B>[2J<U+202E>" + ESCAPE + "[0m");
        sandbox.set("NO_COLOR", "1");
        assertThat(shell().atTerminal().ok("diff")).doesNotContain(ESCAPE);
    }

    @Test
    void markdownFitsAComment() throws IOException {
        for (int i = 0; i < 300; i++) {
            repo.entry("e" + i, "content: " + "word ".repeat(60) + "\n");
        }

        assertThat(diff("--format", "markdown"))
                .hasSizeLessThan(65_536)
                .contains("300 entries added", "Too long to show here")
                .containsPattern("And \\d+ more");
    }

    @Test
    void noVersionShowsACredential() throws IOException {
        repo.entry("login", "content: 'The password is " + PASSWORD + "'\nwhy: " + TOKEN + "\n");
        commitAll();
        repo.entry("login", "content: 'Type " + PASSWORD + " there'\nwhy: " + TOKEN.replace("u7Xc", "b2Yd") + "\n");
        repo.entry("broken", "content: [" + TOKEN + "\n");

        for (String command :
                List.of("diff", "diff --json", "diff --format markdown", "log", "log login", "log login --json")) {
            assertThat(shell().ok(command.split(" ", -1)))
                    .contains("[redacted: ")
                    .doesNotContain(PASSWORD, TOKEN.substring(4, 20));
        }
        assertThat(diff()).contains("why: (a credential changed)", "The file cannot be read, at line");
    }

    @Test
    void bothSidesOfAConflictAreShown() throws IOException {
        repo.entry("fight", "<<<<<<< HEAD\ncontent: Tabs\n=======\ncontent: Spaces\n>>>>>>> topic\n");

        assertThat(diff()).contains("Disputed", "+ content: Tabs", "+ theirs: content: Spaces");
    }

    @Test
    void filtersApplyAndLinksAreNoEntries() throws IOException {
        repo.git("config", "filter.wrap.clean", "base64");
        repo.git("config", "filter.wrap.smudge", "base64 -d");
        repo.write(".gitattributes", "*.yaml filter=wrap\n");
        Path file = repo.entry("a b", "content: In clear\n");
        Files.createSymbolicLink(file.resolveSibling("link.yaml"), file.getFileName());
        commitAll();

        assertThat(diff("HEAD~..")).contains("+ content: In clear", "1 entry added");
    }

    @Test
    void aWrongRangeIsNamed() {
        assertThat(shell().run("diff", "main...nowhere").err()).contains("'nowhere' names no commit");
        assertThat(shell().run("diff", "--", "--output=x").err()).contains("names no commit");
        assertThat(shell().run("diff", "--format", "html").code()).isEqualTo(2);
    }
}
