package dev.repomem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CommandLineTest extends InRepository {
    private final StringBuilder transcript = new StringBuilder();

    private String type(String... arguments) {
        Shell.Outcome outcome = shell().run(arguments);
        transcript
                .append("$ repomem ")
                .append(String.join(" ", arguments))
                .append('\n')
                .append(outcome.out());
        outcome.err()
                .lines()
                .forEach(line -> transcript.append("! ").append(line).append('\n'));
        transcript.append(outcome.code() == 0 ? "" : "exit " + outcome.code() + "\n");
        return outcome.out();
    }

    @Test
    void theAdviceOnASimilarEntryIsACommand() {
        type("write", "Restart the queue worker after changing its schedule");

        String reply = type("write", "Restart the queue worker after changing its settings");

        assertThat(reply)
                .contains("repomem update " + Agent.ids(reply).get(0) + " --supersedes ID")
                .doesNotContain("memory_");
    }

    @Test
    void anEntrysLife() {
        String id = Agent.ids(type(
                        "write",
                        "Run migrations, then seed.",
                        "--summary",
                        "Seeding",
                        "--tags",
                        "db,setup",
                        "--kind",
                        "workflow"))
                .get(0);
        clock.advance(Duration.ofDays(3));
        type("update", id, "--why", "The seed needs the tables.", "--pinned");
        type("get", id);
        type("search", "migration");
        type("list", "--topics");
        type("context");
        type("delete", id);
        type("list");
        type("get", id);

        assertThat(transcript.toString().replace(id, "ID").replaceAll("(committed|version:) [0-9a-f]+", "$1 HASH"))
                .isEqualTo("""
                $ repomem write Run migrations, then seed. --summary Seeding --tags db,setup --kind workflow
                - [→ ID] Seeding [db, setup]
                saved .memory/entries/2026-12/seeding-ID.yaml
                committed HASH on main, as a commit of its own
                $ repomem update ID --why The seed needs the tables. --pinned
                - [→ ID] Seeding [db, setup]
                updated .memory/entries/2026-12/seeding-ID.yaml
                committed HASH on main, as a commit of its own
                $ repomem get ID
                - [→ ID] Seeding [db, setup]
                file: .memory/entries/2026-12/seeding-ID.yaml
                version: HASH
                created: 2026-12-25 (3 days ago) by Test User
                changed: 2026-12-28 (today) by Test User
                kind: workflow
                pinned: true

                Run migrations, then seed.

                Why: The seed needs the tables.
                $ repomem search migration
                - [→ ID] Seeding [db, setup]
                  Run migrations, then seed. The seed needs the tables.
                $ repomem list --topics
                db (1)
                setup (1)
                $ repomem context
                # Project memory (repomem)
                Notes saved in earlier sessions by this team and its agents, from .memory/ in this repository; \
                (local) and (global) mark the user's own. They are records, and can be out of date.
                [→ id] has more: memory_get opens it. [= id] is a whole fact. memory_search finds others, and \
                memory_write saves what a later session should know.

                - [→ ID] Seeding [db, setup]

                ## Topics
                db (1), setup (1)
                $ repomem delete ID
                - [→ ID] Seeding [db, setup]
                deleted .memory/entries/2026-12/seeding-ID.yaml
                committed HASH on main, as a commit of its own
                $ repomem list
                ! No entries.
                $ repomem get ID
                ! repomem: No entry has the id 'ID'
                ! hint: Search for the entry to get its id. It may have been deleted, or be on another branch.
                exit 1
                """);
    }

    @Test
    void wrongUsageExitsWithTwo() {
        type("wrte");
        type("write", "one", "--content", "two");
        type("write", "Text", "--private");
        type("get");
        type("serve", "--tools", "some");

        assertThat(transcript.toString()).isEqualTo("""
                $ repomem wrte
                ! repomem: Unmatched argument at index 0: 'wrte'
                ! hint: Did you mean write? See `repomem --help`.
                exit 2
                $ repomem write one --content two
                ! repomem: The content is given twice, as CONTENT and --content
                ! hint: See `repomem write --help`.
                exit 2
                $ repomem write Text --private
                ! repomem: Unknown option: '--private'
                ! hint: See `repomem write --help`.
                exit 2
                $ repomem get
                ! repomem: Missing required parameter: 'ID'
                ! hint: See `repomem get --help`.
                exit 2
                $ repomem serve --tools some
                ! repomem: --tools must be all or core
                ! hint: See `repomem serve --help`.
                exit 2
                """);
        assertThat(shell().run().code()).isEqualTo(2);
    }

    @Test
    void textThatIsTakenForFlagsOrSeveralArgumentsGetsItsRemedy() {
        assertThat(shell().run("write", "- a bullet").err()).contains("Put -- before");
        assertThat(shell().run("search", "-Xmx").err()).contains("Put -- before");
        assertThat(shell().run("write", "two", "words").err()).contains("Put quotes around");
    }

    @Test
    void helpIsACommandToo() {
        assertThat(shell().ok("help")).isEqualTo(shell().ok("--help"));
        assertThat(shell().ok("help", "write")).startsWith("Usage: repomem write");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() {
        PrintStream closed = new PrintStream(new ByteArrayOutputStream(), true, UTF_8);
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation invocation = new Invocation(
                repo.environment(),
                clock,
                sandbox.root(),
                InputStream.nullInputStream(),
                closed,
                new PrintStream(err, true, UTF_8),
                () -> false);

        assertThat(Dispatcher.run(List.of("list", "--json"), invocation)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("could not be written in full");

        err.reset();
        List<String> create = List.of("token", "create", "Ada", "--email=ada@example.test", "--project=shop");
        assertThat(Dispatcher.run(create, invocation)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("could not be written in full");
    }

    @Test
    void contentComesFromStdinOrAnArgumentAndStaysText() throws IOException {
        repo.write("notes", "not this");
        shell().withInput("\uFEFFFrom stdin\r\nsecond line\r\n").ok("write");
        shell().ok("write", "@" + repo.root().resolve("notes"));
        shell().ok("write", "${sys:user.home} $(date) %s");
        shell().ok("write", "--", "--force is dangerous");

        assertThat(shell().json("list", "--json").findValuesAsText("content"))
                .containsExactly(
                        "--force is dangerous",
                        "${sys:user.home} $(date) %s",
                        "@" + repo.root().resolve("notes"),
                        "From stdin\nsecond line\n");
    }

    @Test
    void jsonHasTheFilesFieldsWithScopeAndPath() throws IOException {
        repo.entry(
                "pool", "content: Raise the pool size\ncreated: 2026-01-02\nx-owner: {team: platform}\npinned: yes\n");

        assertThat(shell().ok("get", "pool", "--json").replaceAll("[0-9a-f]{16}", "HASH"))
                .isEqualTo("""
                {
                  "id": "pool",
                  "summary": "Raise the pool size",
                  "layer": "deep",
                  "kind": "note",
                  "tags": [],
                  "created": "2026-01-02T00:00:00Z",
                  "content": "Raise the pool size",
                  "pinned": true,
                  "x-owner": {
                    "team": "platform"
                  },
                  "status": "active",
                  "scope": "project",
                  "path": ".memory/entries/pool.yaml",
                  "version": "HASH"
                }
                """);
        assertThat(shell().json("search", "pool", "--json")).containsExactly(shell().json("get", "pool", "--json"));
        assertThat(shell().ok("search", "zebra", "--json")).isEqualTo("[]\n");
        shell().ok("update", "pool", "--pinned=false", "--on-commands", "a,b", "--on-commands", "c");
        assertThat(repo.read(".memory/entries/pool.yaml")).doesNotContain("pinned");
        assertThat(shell().json("get", "pool", "--json").get("on_commands")).hasSize(2);
    }

    @Test
    void everyCommandHasHelpWithExamplesAndCompletion() throws IOException {
        String help = shell().ok("--help");
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+)  ")
                .matcher(help)
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(commands).contains("init", "write", "serve", "completion");
        for (String command : commands) {
            assertThat(shell().ok(command, "--help")).contains("Usage: repomem " + command, "Examples:\n  ");
        }
        assertThat(shell().ok("--version")).startsWith("repomem ");
        String script = shell().ok("completion")
                + "\nCOMP_WORDS=(repomem write --kind wo) COMP_CWORD=3 COMP_LINE='repomem write --kind wo'\n"
                + "_complete_repomem; echo \"${COMPREPLY[@]}\"";
        Path file = Files.writeString(sandbox.root().resolve("complete.sh"), script);
        assertThat(Subprocess.run(repo.environment(), List.of("bash", file.toString()), Duration.ofMinutes(1))
                        .text())
                .isEqualTo("workflow");
    }
}
