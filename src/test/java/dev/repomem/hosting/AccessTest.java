package dev.repomem.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.git.Git;
import dev.repomem.git.WorkTree;
import dev.repomem.mcp.ToolDefinition;
import dev.repomem.mcp.ToolReply;
import dev.repomem.secrets.Trust;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Sandbox;
import dev.repomem.testing.StandInEndpoint;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends InRepository {
    private static final String PASSWORD = "Tr0ub4dor-" + "x91k";
    private static final String SECRET_NOTE = "The staging database listens on port 5432 and its password: ";
    private static final Set<String> WRITING =
            Set.of("memory_write", "memory_update", "memory_delete", "memory_store_session", "memory_archive_docs");

    private TestRepo bank;
    private ServedTools server;
    private ServedTools.Token ann;

    @BeforeEach
    void serve() throws IOException {
        bank = sandbox.emptyRepo("bank");
        bank.entry("vault123", "content: The zebra vault opens at nine\nkind: lesson\n");
        server = new ServedTools(clock, Optional.empty(), repo, bank);
        ann = server.writer("Ann", "shop");
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void everyToolRefusesAnotherProjectAndEveryWritingToolAReadOnlyToken() throws IOException {
        repo.entry("known123", "content: Known\n");
        ServedTools.Token reader = server.token("Rob", List.of("shop"), Caller.Right.CREDENTIALS);
        ServedTools.Token stranger = server.writer("Sue", "gone");
        List<ToolDefinition> tools = ann.toolbox.definitions();
        assertThat(tools).hasSize(14);
        List<String> before = repo.status();

        for (ToolDefinition tool : tools) {
            String unknown = call(ann, tool, "nowhere").text();
            for (String other : List.of(
                    "bank", "../bank", bank.root().toString(), repo.root().toString(), ".", "~")) {
                ToolReply refusal = call(ann, tool, other);
                assertThat(refusal.isError()).as(tool.name()).isTrue();
                assertThat(refusal.text()).isEqualTo(unknown.replace("nowhere", other));
            }
            assertThat(call(stranger, tool, "shop").text()).startsWith("The server has none of this token's projects");
            ToolReply reading = call(reader, tool, "shop");
            assertThat(reading.isError()).as(reading.text()).isEqualTo(WRITING.contains(tool.name()));
            assertThat(reading.text().startsWith("This token may only read")).isEqualTo(reading.isError());
        }
        assertThat(repo.status()).isEqualTo(before);
        assertThat(repo.commitSubjects()).containsExactly("Start");
        assertThat(bank.memoryFiles()).hasSize(1);
        assertThat(sandbox.home().resolve(".repomem")).doesNotExist();

        for (ToolDefinition tool : tools) {
            ToolReply allowed = call(ann, tool, "shop");
            assertThat(allowed.isError()).as(allowed.text()).isFalse();
        }
    }

    @Test
    void aTokenListsAndSearchesItsOwnProjectsAlone() {
        ServedTools.Token both = server.writer("Bea", "shop", "bank");

        assertThat(ann.call("list_projects"))
                .contains("1 project.", "## shop\n")
                .doesNotContain("bank");
        assertThat(ann.search("query", "zebra", "project", "*")).isEmpty();
        assertThat(both.search("query", "zebra", "project", "*")).containsExactly("vault123");
        assertThat(both.failure("read_lite")).isEqualTo("""
                This token has 2 projects, and the call names none
                Give as 'project' one of these names: shop, bank.""");
        assertThat(both.failure("write", "content", "Everywhere", "project", "*"))
                .contains("no project called '*'");
    }

    @Test
    void theOperatorsPrivateScopesAreOutOfReach() throws IOException {
        List<String> own = List.of(
                agent.write("Okapi is private", "scope", "local", "kind", "guardrail", "on_commands", List.of("make*")),
                agent.write("Okapi is global", "scope", "global", "kind", "decision"),
                Agent.ids(agent.call("store_session", "summary", "Okapi failed", "outcome", "failed"))
                        .get(0));
        agent.write("Okapi was reset away");
        repo.git("reset", "--hard", "HEAD~");
        assertThat(agent.search("okapi")).containsAll(own);
        assertThat(agent.call("review")).contains("Okapi");

        for (ToolDefinition tool : ann.toolbox.definitions()) {
            assertThat(call(ann, tool, "shop").text()).doesNotContain("Okapi");
        }
        assertThat(ann.search("query", "okapi", "project", "*")).isEmpty();
        for (String id : own) {
            assertThat(ann.failure("get", "id", id)).startsWith("No entry has the id");
        }
        assertThat(ann.failure("write", "content", "Mine", "scope", "global"))
                .startsWith("This server has no global scope");
        assertThat(ann.failure("search", "scope", "global", "project", "*"))
                .startsWith("This server has no global scope");
        assertThat(ann.failure("write", "content", "Mine", "scope", "local")).contains("holds only the journal");
        assertThat(ann.failure("write", "content", "Mine", "private", true)).endsWith("keeps no private notes.");
    }

    @Test
    void aJournalBelongsToOneTokenAndOneProject() throws IOException {
        ServedTools.Token bea = server.writer("Bea", "shop", "bank");
        String id =
                bea.id("store_session", "summary", "The tapir import failed", "outcome", "failed", "project", "shop");

        assertThat(bea.search("query", "tapir", "project", "shop")).containsExactly(id);
        assertThat(bea.call("check_patterns", "project", "shop")).contains(id);
        assertThat(bea.search("query", "tapir", "project", "bank")).isEmpty();
        assertThat(ann.search("query", "tapir")).isEmpty();
        assertThat(ann.call("check_patterns") + ann.call("export_summary")).doesNotContain(id);
        assertThat(ann.failure("delete", "id", id)).startsWith("No entry has the id");
        assertThat(agent.search("tapir")).isEmpty();
        assertThat(bea.failure("update", "id", id, "kind", "note", "project", "shop"))
                .contains("holds only the journal");

        try (ServedTools restarted = new ServedTools(clock, Optional.empty(), repo)) {
            assertThat(restarted.writer("Bea", "shop").call("get", "id", id)).contains("file: local:entries/");
        }
    }

    @Test
    void eachCommitHasItsCallerAsAuthorEvenIfALaterCallMakesIt() throws IOException {
        repo.git("switch", "--detach");
        assertThat(ann.call("write", "content", "From Ann")).contains("not committed: the server's repository");
        agent.write("From the operator");
        repo.git("switch", "main");
        server.writer("Bea", "shop").call("write", "content", "From Bea");

        assertThat(repo.git("log", "-3", "--format=%s: %an <%ae>, %cn").lines())
                .containsExactlyInAnyOrder(
                        "chore(memory): add From Ann: Ann <ann@example.test>, Test User",
                        "chore(memory): add From the operator: Test User <user@example.test>, Test User",
                        "chore(memory): add From Bea: Bea <bea@example.test>, Test User");
    }

    @Test
    void whatIsNotCommittedCannotBeToldFromWhatDoesNotExist() throws IOException {
        repo.write(".gitignore", "ignored/\n");
        Files.createSymbolicLink(repo.root().resolve("link"), sandbox.root().resolve("outside"));
        repo.git("add", ".");
        repo.git("commit", "-m", "Add a link");
        List<String> paths = List.of(
                "draft/a.md",
                "ignored/a.md",
                "staged/a.md",
                "link/a.md",
                "../outside/a.md",
                sandbox.root().resolve("outside/a.md").toString());
        repo.entry("guard123", "content: Keep them\non_paths: [draft/x, ignored/x, staged/x, link/x]\n");
        repo.entry(
                "about123",
                "content: About\nfiles:\n"
                        + paths.stream()
                                .limit(5)
                                .map(path -> "  - path: " + path + "\n    seen: v1:3f2a91c0d4e1b7a85c60\n")
                                .collect(Collectors.joining()));
        List<String> before = repliesAbout(paths);

        for (String path : paths) {
            repo.write(path.replace("link/", "../outside/"), "# Private plans of the operator\n");
        }
        repo.git("add", "staged");

        assertThat(repliesAbout(paths)).isEqualTo(before);
        String id = ann.id("write", "content", "About them", "files", paths.subList(0, 4));
        assertThat(repo.read(repo.pathOf(id))).doesNotContain("seen");
        assertThat(repo.read(repo.pathOf(
                        ann.id("write", "content", "See a.md: " + String.join(" ", paths.subList(0, 4))))))
                .doesNotContain("files");
    }

    @Test
    void stalenessAndTheArchiveGoByTheLastCommit() throws IOException {
        String plan = "# Plan\n\nShip the basket first, then the till, and the receipts last of all.\n";
        repo.commit("docs/plan.md", plan, "Plan");
        String id = ann.id("write", "content", "The order is in plan.md");
        repo.write("docs/plan.md", "Something else entirely, which the operator has not shared with anybody yet.\n");

        assertThat(ann.call("get", "id", id)).contains("files: [docs/plan.md]").doesNotContain("stale");
        assertThat(ann.call("get", "id", ann.id("archive_docs", "paths", List.of("docs"))))
                .contains(plan.strip());
        assertThat(repo.git("log", "-1", "--format=%an")).isEqualTo("Ann");

        repo.git("commit", "-am", "Rewrite");
        assertThat(ann.call("get", "id", id)).contains("stale: docs/plan.md changed");
        ann.call("update", "id", id, "confirm", true);
        repo.git("mv", "docs", "notes");
        repo.git("commit", "-m", "Move");
        assertThat(ann.search("file", "notes/plan.md")).containsExactly(id);
    }

    @Test
    void theArchiveIsNoWayToReadTheCode() throws IOException {
        repo.commit("src/Till.java", "class Till {}\n", "Add the till");

        for (String path : List.of("src/Till.java", "src")) {
            assertThat(ann.failure("archive_docs", "paths", List.of(path))).contains("archives only documents");
        }
        assertThat(ann.search("query", "till", "archived", true)).isEmpty();
    }

    @Test
    void aKeptCredentialCanBeNeitherReadNorGuessedWithoutTheRight() throws IOException {
        new Trust(new Git(WorkTree.find(repo.root()).orElseThrow(), repo.environment())).grant();
        ServedTools.Token keeper = server.token("Kim", List.of("shop"), Caller.Right.WRITE, Caller.Right.CREDENTIALS);
        String id = keeper.id("write", "content", SECRET_NOTE + PASSWORD);
        String whole = keeper.call("get", "id", id);
        assertThat(whole).contains(PASSWORD);
        String version = whole.lines()
                .filter(line -> line.startsWith("version: "))
                .findFirst()
                .orElseThrow();

        assertThat(ann.call("get", "id", id))
                .contains("[redacted: password]", "may not read")
                .doesNotContain(PASSWORD, version);
        assertThat(ann.call("read_all")).contains(id).doesNotContain(PASSWORD, version);
        assertThat(ann.search("query", PASSWORD)).isEmpty();
        String refusal = ann.failure("delete", "id", id);
        assertThat(refusal).startsWith("The entry keeps a credential");
        List<String> shares = new ArrayList<>();
        for (String guess : List.of(PASSWORD, "Wr0ngGuess-" + "q27m")) {
            assertThat(ann.failure("update", "id", id, "content", SECRET_NOTE + guess))
                    .isEqualTo(refusal);
            String written = ann.call("write", "content", SECRET_NOTE + guess);
            assertThat(written).contains("\nsaved ", "Credential kept");
            shares.add(ann.call("review")
                    .lines()
                    .filter(line -> line.contains("%"))
                    .findFirst()
                    .orElseThrow());
            keeper.call("delete", "id", Agent.ids(written).get(0));
        }
        assertThat(shares).containsOnly("Duplicate: They share 100% of their words.");

        repo.entry("aside123", "# password: " + PASSWORD + "\ncontent: Beside a comment\n");
        assertThat(ann.failure("update", "id", "aside123", "pinned", true)).isEqualTo(refusal);
    }

    @Test
    void noFailureNamesTheServersFiles() throws IOException {
        repo.git("remote", "add", "origin", bank.root().toString());
        assertThat(ann.call("write", "content", SECRET_NOTE + PASSWORD)).contains("not known to be private");
        Sandbox.script(repo.root().resolve(".git/hooks/commit-msg"), "echo \"refused in $PWD\"; exit 1");
        assertThat(ann.call("write", "content", "Refused by a hook")).contains("not committed");
        for (int i = 0; i < 5; i++) {
            repo.entry("broken" + i, "content: [");
        }
        assertThat(ann.call("read_lite")).contains("2 more files cannot be read.");

        Files.createDirectories(sandbox.home().resolve(".repomem"));
        Files.writeString(sandbox.home().resolve(".repomem/server"), "in the way");
        assertThat(ann.failure("store_session", "summary", "Done", "outcome", "completed"))
                .startsWith("The server could not finish the call");
        assertThat(server.log)
                .singleElement()
                .asString()
                .startsWith("shop call_failed: ")
                .contains(".repomem/server");

        Files.move(repo.root().resolve(".memory/entries"), sandbox.root().resolve("moved"));
        Files.createSymbolicLink(
                repo.root().resolve(".memory/entries"), sandbox.root().resolve("moved"));
        assertThat(ann.failure("write", "content", "Through a link")).startsWith(".memory/entries is a symbolic link");
        repo.write(".memory/config.yaml", "format: 99\n");
        assertThat(ann.failure("read_all")).startsWith(".memory/config.yaml").contains("format 99");
        assertThat(ann.call("list_projects")).contains("Cannot be opened: .memory/config.yaml");
    }

    @Test
    void aReadDoesNotWaitForAWriteNorOneProjectForAnother() throws Exception {
        Path entered = sandbox.root().resolve("entered");
        Path release = sandbox.root().resolve("release");
        Sandbox.script(
                repo.root().resolve(".git/hooks/commit-msg"),
                "touch '" + entered + "'; until [ -e '" + release + "' ]; do sleep 0.01; done");
        CompletableFuture<String> slow =
                CompletableFuture.supplyAsync(() -> ann.call("write", "content", "The ibex is slow"));
        try {
            while (!Files.exists(entered) && !slow.isDone()) {
                Thread.sleep(5);
            }
            assertThat(ann.search("query", "ibex")).hasSize(1);
            assertThat(server.writer("Bea", "bank").call("write", "content", "Meanwhile"))
                    .contains("\ncommitted");
            assertThat(slow).isNotDone();
        } finally {
            Files.createFile(release);
        }
        assertThat(slow.get()).contains("\ncommitted");
    }

    @Test
    void callersAtOnceEachSeeTheirOwnWritesAndJournal() throws Exception {
        int rounds = Integer.getInteger("repomem.rounds", 2);
        List<Callable<Integer>> callers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            String name = "Caller" + i / 2;
            String word = "gnu" + (char) ('a' + i);
            callers.add(() -> {
                ServedTools.Token token = server.writer(name, "shop", "bank");
                for (int round = 0; round < rounds; round++) {
                    String text = word + round;
                    String id = token.id("write", "content", text, "project", "shop");
                    assertThat(token.search("query", text, "project", "*")).contains(id);
                    String session = token.id(
                            "store_session", "summary", name + " " + text, "outcome", "completed", "project", "shop");
                    String journal =
                            token.call("search", "query", name + " " + text, "kind", "session", "project", "shop");
                    assertThat(journal).contains(session);
                    assertThat(journal.replace(name, "")).doesNotContain("Caller");
                }
                return rounds;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(callers.size());
        int writes = 0;
        try {
            for (Future<Integer> done : threads.invokeAll(callers)) {
                writes += done.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(repo.commitSubjects()).hasSize(writes + 1);
        assertThat(repo.status()).isEmpty();
    }

    @Test
    void callersShareOneIndexAndAreNotToldWhereTheModelIs() throws IOException {
        try (StandInEndpoint endpoint = new StandInEndpoint()) {
            sandbox.set("REPOMEM_SEMANTIC", "on");
            sandbox.set("REPOMEM_EMBEDDINGS_URL", endpoint.url("/v1").toString());
            sandbox.set("REPOMEM_EMBEDDINGS_MODEL", "words");
            repo.entry("item1234", "content: A note about item one, the car\n");
            try (ServedTools withModel = new ServedTools(clock, Optional.empty(), repo)) {
                for (String name : List.of("Ann", "Bea")) {
                    ServedTools.Token token = withModel.writer(name, "shop");
                    token.call("store_session", "summary", "A session about item two", "outcome", "completed");
                    assertThat(token.search("query", "automobile")).containsExactly("item1234");
                }
                assertThat(endpoint.embeddedNotes()).hasSize(1);

                endpoint.script.add(StandInEndpoint.reply(401, "no"));
                assertThat(withModel.writer("Ann", "shop").call("search", "query", "car"))
                        .endsWith("Only keywords were searched, because the server's model does not answer.");
            }
        }
    }

    @Test
    void theDefinitionsOfferNothingThatTheServerLacks() {
        assertThat(ann.toolbox.definitions().toString())
                .doesNotContain("local", "global", "Repository path or name", "vanished", "next session starts");
    }

    private List<String> repliesAbout(List<String> paths) throws IOException {
        // A server of its own has no answers to remember.
        Files.deleteIfExists(repo.root().resolve(".git/repomem/served/anchors"));
        try (ServedTools fresh = new ServedTools(clock, Optional.empty(), repo)) {
            ServedTools.Token token = fresh.writer("Ann", "shop");
            List<String> replies = new ArrayList<>(
                    List.of(token.call("get", "id", "about123"), token.call("review"), token.call("read_lite")));
            for (String path : paths) {
                String folder = path.replace("/a.md", "");
                replies.add(token.failure("archive_docs", "paths", List.of(path, folder)));
                replies.add(token.reply("memory_search", Map.of("file", path)).text());
                replies.add(token.call("check_guardrails", "action", "rm -r " + folder));
            }
            return replies;
        }
    }

    /** Calls a tool with arguments that it accepts. */
    private static ToolReply call(ServedTools.Token token, ToolDefinition tool, String project) {
        Map<String, Object> arguments = switch (tool.name()) {
            case "memory_write" -> ServedTools.named("content", "A giraffe was seen");
            case "memory_get", "memory_delete" -> ServedTools.named("id", "known123");
            case "memory_update" -> ServedTools.named("id", "known123", "pinned", true);
            case "memory_search" -> ServedTools.named("query", "okapi");
            case "memory_check_guardrails" -> ServedTools.named("action", "make clean");
            case "memory_store_session" -> ServedTools.named("summary", "Done", "outcome", "completed");
            case "memory_archive_docs" -> ServedTools.named("paths", List.of("README.md"));
            default -> ServedTools.named();
        };
        arguments.put("project", project);
        return token.reply(tool.name(), arguments);
    }
}
