package dev.repomem.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.git.WorkTree;
import dev.repomem.recall.ProjectsReply;
import dev.repomem.recall.Replies;
import dev.repomem.system.Environment;
import dev.repomem.system.Task;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProjectsTest extends InRepository {
    private static final String FIX = "Connection reset by peer came from an idle timeout; set keepalive to 30 seconds";

    @Test
    void aProjectIsKnownByItsFirstWriteAndThenByNameFromAnywhere() throws IOException {
        TestRepo billing = sandbox.emptyRepo("work/billing");
        assertThat(agent.search("anything", "project", billing.root().toString()))
                .isEmpty();
        assertThat(agent.failure("search", "project", "billing")).contains("neither a project's name nor a path");

        String id = agent.write(FIX, "project", billing.root().toString(), "scope", "local");

        assertThat(agent.call("get", "id", id, "project", "billing")).contains("keepalive");
        assertThat(shell().ok("get", id, "--project", "billing")).contains("keepalive");
        assertThat(agent.failure("write", "content", "Lost", "project", "*")).contains("Only a search");
    }

    @Test
    void aSearchOfEveryProjectPutsTheBestFirstAndSaysHowToOpenIt() throws IOException {
        repo.entry("near", "content: The connection pool has ten slots\n");
        known("work/billing").entry("fix", "content: " + FIX + "\n");
        known("work/blog").entry("other", "content: Reset the cache after a deploy\n");
        String global = agent.write("An idle laptop drops its VPN", "scope", "global");

        String reply = agent.call("search", "query", "idle connection is reset by the peer", "project", "*");

        assertThat(Agent.ids(reply)).startsWith("fix").containsExactlyInAnyOrder("fix", "near", "other", global);
        assertThat(reply)
                .contains("(project: billing)", "(project: shop)", "VPN (global)\n")
                .endsWith(
                        "Searched 3 projects. To open an entry, name its project: memory_get(id=\"fix\", project=\"billing\")");
        assertThat(agent.call("search", "query", "connection", "project", "*", "limit", 1))
                .contains("The limit of 1");
        assertThat(agent.search("idle", "project", "*", "scope", "global")).containsExactly(global);
        assertThat(agent.failure("search", "project", "*", "kind", "nonsense")).contains("nonsense");

        Shell outside = new Shell(sandbox.environment(sandbox.home()), clock);
        assertThat(outside.run("search", "keepalive", "--project", "*").err())
                .contains("repomem get fix --project billing");
        assertThat(outside.json("search", "keepalive", "--project", "*", "--json")
                        .at("/0/project")
                        .asText())
                .isEqualTo("billing");
    }

    @Test
    void oneBrokenProjectHidesNoOther() throws IOException {
        known("work/billing").entry("fix", "content: " + FIX + "\n");
        known("work/future").write(".memory/config.yaml", "format: 99\n");
        known("work/damaged").entry("broken", "content: [\n");
        Files.move(known("work/gone").root(), sandbox.root().resolve("elsewhere"));
        Files.writeString(sandbox.home().resolve(".repomem/projects/junk"), "\0\0");

        assertThat(agent.call("search", "query", "keepalive", "project", "*"))
                .contains("[→ fix]", "Left out future: ", "damaged: Cannot read", "gone: There is no repository at");
        assertThat(agent.call("list_projects")).startsWith("5 projects.").contains("## billing", "Cannot be opened");
    }

    @Test
    void aMovedProjectIsKnownAtItsNewPlaceButAnUnpluggedDiskIsNotForgotten() throws IOException {
        Path moved = sandbox.root().resolve("work/invoices");
        Path billing = known("work/billing").root();
        known("disk/photos");
        Files.move(billing, moved);
        Files.move(sandbox.root().resolve("disk"), sandbox.root().resolve("unplugged"));

        agent.write(FIX, "project", moved.toString(), "scope", "local");
        Files.move(sandbox.root().resolve("unplugged"), sandbox.root().resolve("disk"));

        assertThat(names(agent)).containsExactly("shop", "photos", "invoices");
    }

    @Test
    void worktreesAreOneProjectWhoseNameLeadsToTheCallersOwnCheckout() throws IOException {
        TestRepo linked = new TestRepo(sandbox, sandbox.root().resolve("trees/feature"));
        repo.git("worktree", "add", linked.root().toString());
        try (Agent inLinked = new Agent(linked)) {
            inLinked.write("First");
            inLinked.write("Second", "project", "shop");
            assertThat(names(inLinked)).containsExactly("feature");
        }
        assertThat(linked.memoryFiles()).hasSize(2);
        repo.git("worktree", "remove", linked.root().toString());

        try (Agent outside = new Agent(sandbox.environment(sandbox.home()), clock)) {
            assertThat(names(outside)).containsExactly("shop");
        }
    }

    @Test
    void aNameThatCouldMeanTwoThingsIsRefusedAndNeverOffered() throws IOException {
        TestRepo one = known("a/api");
        TestRepo two = known("b/api");
        TestRepo docs = known("a/docs");
        repo.write("docs/index.md", "Ours");
        one.entry("fix", "content: " + FIX + "\n");
        two.entry("fix", "content: " + FIX + "\n");

        assertThat(agent.failure("write", "content", "Where?", "project", "api"))
                .contains("Several projects");
        assertThat(agent.failure("write", "content", "Where?", "project", "docs"))
                .contains("Several projects");
        assertThat(names(agent))
                .containsExactly(
                        "shop",
                        one.root().toString(),
                        docs.root().toString(),
                        two.root().toString());
        assertThat(agent.search("keepalive", "project", "*"))
                .as("the same entry in two clones")
                .containsExactly("fix");
    }

    @Test
    void projectsThatRegisterAtOnceAreAllKnown() throws IOException {
        List<WorkTree> trees = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            trees.add(WorkTree.find(sandbox.emptyRepo("work/p" + i).root()).orElseThrow());
        }
        Stream.concat(trees.stream(), trees.stream())
                .map(tree -> Task.start("register", () -> {
                    new Registry(repo.environment()).add(tree);
                    return tree;
                }))
                .toList()
                .forEach(task -> assertThat(task.await()).isPresent());

        assertThat(names(agent)).containsExactly("shop", "p0", "p1", "p2", "p3", "p4", "p5");
    }

    @Test
    void theListShowsEachProjectsStateWithoutItsCredentials() throws IOException {
        TestRepo billing = known("work/billing");
        billing.entry("old", "kind: project\ncreated: 2026-01-01\ncontent: Outdated\n");
        billing.entry("state", """
                kind: project
                created: 2026-11-05
                summary: Invoices for the shop
                content: |
                  Stack: Go, Postgres
                  ## Blockers
                  Token %s
                """.formatted("gh" + "p_" + "Zk3Tq9Lw".repeat(4) + "u7Xc"));

        assertThat(agent.call("list_projects"))
                .contains("""
                        ## shop (%s)
                        0 entries. None is of kind "project".

                        ## billing (%s)
                        2 entries, the newest from 2026-11-05.
                        - [→ state] Invoices for the shop""".formatted(repo.root(), billing.root()))
                .contains("\n    Stack: Go, Postgres\n    ## Blockers\n    Token [")
                .doesNotContain("Zk3Tq9Lw", "Outdated");
    }

    @Test
    void aCallerWithItsOwnListReachesNoOtherProject() throws IOException {
        known("work/billing").entry("fix", "content: " + FIX + "\n");
        Environment environment = repo.environment();
        Projects none = new Projects() {
            @Override
            public List<Projects.Known> list() {
                return List.of();
            }

            @Override
            public <T> T open(Projects.Known project, Projects.Visit<T> visit) {
                throw new AssertionError(project);
            }
        };
        Arguments arguments = new Arguments(Map.of("query", "keepalive", "project", "*"));
        try (Models models = new Models(environment);
                Memory memory = new Memory(new Places(environment).here(), environment, clock, models, none)) {
            assertThat(new Replies(memory).search(arguments)).startsWith(Replies.NO_MATCH);
            assertThat(ProjectsReply.reply(memory, arguments)).startsWith("No project is known");
        }
    }

    @Test
    void aProjectsOwnEntryOutranksAGlobalOneThatMatchesAboutAsWell() throws IOException {
        String own = agent.write("Indent the Java files with four spaces");
        String global = agent.write("Indent the Java files with tabs", "scope", "global", "kind", "preference");

        assertThat(agent.search("indent java")).containsExactly(own, global);
        assertThat(agent.search("indent with tabs")).containsExactly(global, own);
        assertThat(agent.lite()).containsExactly(own, global);
    }

    private TestRepo known(String folder) throws IOException {
        TestRepo project = sandbox.emptyRepo(folder);
        new Registry(project.environment()).add(WorkTree.find(project.root()).orElseThrow());
        return project;
    }

    private static List<String> names(Agent caller) {
        return caller.call("list_projects")
                .lines()
                .filter(line -> line.startsWith("## "))
                .map(line -> line.split(" ", -1)[1])
                .toList();
    }
}
