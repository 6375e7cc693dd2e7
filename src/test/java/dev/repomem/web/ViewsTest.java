package dev.repomem.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class ViewsTest extends WithPage {
    private static final List<String> VIEWS = List.of(
            "./", "./?q=pool&status=any", "./?status=deleted", "./?kind=session", "agent", "review", "overview");

    @Test
    void searchAndFiltersNarrowTheList() throws IOException {
        agent.write("Migrations run first", "tags", "db", "kind", "workflow");
        agent.write("Use pnpm", "tags", "web", "scope", "global");
        agent.update(agent.write("Migrations ran by hand", "tags", "db"), "status", "archived");

        assertThat(listed("")).containsExactly("Use pnpm", "Migrations run first");
        assertThat(listed("q=migration")).containsExactly("Migrations run first");
        assertThat(listed("q=pn")).containsExactly("Use pnpm");
        assertThat(listed("topic=web")).containsExactly("Use pnpm");
        assertThat(listed("kind=workflow")).containsExactly("Migrations run first");
        assertThat(listed("scope=global")).containsExactly("Use pnpm");
        assertThat(listed("status=archived&q=migration")).containsExactly("Migrations ran by hand");
        assertThat(page.open("./?q=zebra").text()).contains("No entry matches");
    }

    @Test
    void aLongListComesByPagesAndWhatMissesTheBudgetIsListed() throws IOException {
        for (int i = 0; i < 70; i++) {
            repo.entry("e" + i, "content: Note " + i + " says " + "a good deal, ".repeat(12) + "\n");
        }
        Document first = page.open("./");
        assertThat(first.select(".headline")).hasSize(50);
        assertThat(page.open(first.select("[rel=next]").attr("href")).select(".headline"))
                .hasSize(20);

        Document view = page.open("agent");
        String context = shell().ok("context").stripTrailing() + "\n";
        List<String> told = view.select(".told a").eachAttr("href");
        assertThat(view.expectFirst(".told pre").wholeText()).isEqualTo(context);
        assertThat(view.select(".budget").text())
                .isEqualTo(Wording.number(context.getBytes(UTF_8).length) + " of 8,000 bytes");
        assertThat(view.select("#left-out").text()).contains((70 - told.size()) + " entries did not fit");
        assertThat(view.select("#left-out .headline").eachAttr("href"))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(told);
    }

    @Test
    void aPromptRecallsWhatItsHookWould() throws IOException {
        agent.write("Payment webhooks arrive twice, so deduplicate them by event id");
        agent.write("Use pnpm in the storefront");
        String prompt = "Why do payment webhooks arrive twice?";

        Document tried = page.press(page.open("agent"), "Try it", "prompt", prompt);

        String event = new ObjectMapper()
                .writeValueAsString(Map.of(
                        "hook_event_name",
                        "UserPromptSubmit",
                        "session_id",
                        "one",
                        "cwd",
                        repo.root().toString(),
                        "prompt",
                        prompt));
        String given = shell().withInput(event)
                .json("hook", "claude")
                .findValue("additionalContext")
                .asText();
        assertThat(tried.select("#recalled pre").text()).contains("deduplicate").isEqualTo(given.strip());
        assertThat(page.press(tried, "Try it", "prompt", "Good morning").text()).contains("Nothing would be recalled");
    }

    @Test
    void theOverviewCountsTopicsAndSessions() throws IOException {
        repo.commit("pool.py", "size = 10\n", "Add the pool");
        agent.write("Keep ten connections", "tags", "db", "files", "pool.py");
        agent.write("Use pnpm", "tags", "db,web");
        repo.git("rm", "pool.py");
        agent.call("store_session", "summary", "Tried an upgrade", "outcome", "failed");
        clock.advance(Duration.ofDays(2));
        agent.call("store_session", "summary", "Finished the upgrade", "outcome", "completed");

        Document overview = page.open("overview");

        assertThat(overview.select(".wide .tile").eachAttr("title"))
                .containsExactly("db: 2 entries, 1 stale", "web: 1 entry");
        assertThat(overview.select(".plot title").eachText())
                .containsExactly("25 Dec: 1 failed", "27 Dec: 1 completed");
        assertThat(page.open(page.open("./?kind=session").select(".headline").attr("href"))
                        .text())
                .contains("Finished the upgrade");
    }

    @Test
    void lookingChangesNothingAndCountsAsNoUse() throws IOException {
        repo.entry("pool", "content: The pool stays small\n");
        List<String> status = repo.status();

        for (String view : VIEWS) {
            page.open(view);
        }
        entry("pool");
        form("pool");
        page.press(page.open("agent"), "Try it", "prompt", "How small does the pool stay?");

        assertThat(repo.status()).isEqualTo(status);
        assertThat(repo.commitSubjects()).containsExactly("Start");
        assertThat(useLogs()).isEmpty();
        agent.get("pool");
        assertThat(useLogs()).isNotEmpty();
    }

    @Test
    void anEmptyMemorySaysHowToStart() throws IOException {
        for (String view : VIEWS) {
            page.open(view);
            assertThat(page.status()).as(view).isEqualTo(200);
        }
        assertThat(page.open("./").text()).contains("Nothing is remembered yet");
        assertThat(repo.root().resolve(".memory")).doesNotExist();
    }

    @Test
    void outsideARepositoryTheGlobalScopeWorks() throws IOException {
        String id = agent.write("Explain before you change", "scope", "global");

        try (Visitor outside = new Visitor(sandbox.environment(sandbox.home()), clock)) {
            for (String view : VIEWS) {
                outside.open(view);
                assertThat(outside.status()).as(view).isEqualTo(200);
            }
            assertThat(outside.open("./").text()).contains("Only the global scope", "Explain before you change");
            outside.press(outside.open("entry?id=" + id), "Pin");
        }
        assertThat(shell().json("get", id, "--json").get("pinned").asBoolean()).isTrue();
    }

    @Test
    void aBrokenFileIsNamedAndNamesakesOpenApart() throws IOException {
        repo.entry("broken", "content: [\n");
        repo.entry("one", "id: same\ncontent: The first\n");
        repo.entry("two", "id: same\ncontent: The second\n");

        assertThat(page.open("./").select(".notice").text()).contains("broken.yaml");
        Document both = entry("same");
        assertThat(both.select("[role=alert]").text()).contains("Several files have this id");
        page.press(page.open(both.select(".headline:contains(second)").attr("href")), "Pin");
        assertThat(fileOf("two")).contains("pinned");
        assertThat(fileOf("one")).doesNotContain("pinned");
    }

    @Test
    void noFieldBecomesMarkupInAnyView() throws IOException {
        String markup = "</textarea></title>\"'><blink onclick=x>{{title}}";
        String id = agent.write(
                markup, "summary", markup, "why", markup, "tags", List.of("<blink>"), "on_commands", List.of(markup));
        agent.update(id, "apply", markup, "status", "proposed");
        agent.write("Other " + markup, "tags", List.of("\"><blink>"));

        for (String view : List.of(
                "./",
                "./?q=%22%3E%3Cblink%3E",
                "entry?id=" + id,
                "edit?id=" + id,
                "entry?id=%3Cblink%3E",
                "agent",
                "review",
                "overview")) {
            Document shown = page.open(view);
            assertThat(shown.select("blink, [onclick]")).as(view).isEmpty();
            assertThat(shown.text()).as(view).contains("<blink");
        }
    }

    private List<Path> useLogs() throws IOException {
        try (Stream<Path> files = Files.walk(sandbox.root())) {
            return files.filter(file -> file.endsWith("uses")).toList();
        }
    }
}
