package dev.repomem.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.system.Subprocess;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import dev.repomem.testing.TestRepo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReviewTest extends InRepository {
    private static final String NOTHING = "Nothing needs attention.";
    private static final String TOKEN = "gh" + "p_" + "Zk3Tq9Lw".repeat(4) + "u7Xc";
    private static final Pattern CALL = Pattern.compile("(?m)^  [^:\n]+: memory_(update|write)\\((.*)\\)$");
    private static final Pattern ARGUMENT = Pattern.compile("(\\w+)=(\"(?:\\\\.|[^\"\\\\])*+\"|\\[[^\\]]*\\]|[\\w.]+)");

    /** The three ways in which somebody acts on an item. */
    enum Way {
        TOOL,
        SHELL,
        PAGE
    }

    @Test
    void duplicatesMayDifferInEndingsAndSmallWords() throws IOException {
        agent.write("The cache is in the home folder of the user");
        agent.write("The log is in the temp folder of the user");
        assertThat(review()).isEqualTo(NOTHING);

        agent.write("Run the migrations before you seed the database");
        agent.write("Always run migrations before seeding databases");
        assertThat(review()).startsWith("To review: 1 duplicate.");
    }

    private String review() {
        return String.join("\n", agent.pages("review"));
    }

    private Memory open() throws IOException {
        return new Memory(new Places(repo.environment()).here(), repo.environment(), clock);
    }

    /** Does just what each item says, in the order given. */
    private void resolveAll(Way way) throws IOException {
        if (way == Way.PAGE) {
            try (Memory memory = open()) {
                for (ReviewItem item : Review.of(memory).items()) {
                    item.remedy().apply(memory);
                }
            }
            return;
        }
        Matcher calls = CALL.matcher(review());
        for (JsonNode item : shell().json("review", "--json")) {
            if (way == Way.TOOL && item.at("/action/type").asText().matches("update|write")) {
                assertThat(calls.find()).isTrue();
                List<Object> arguments = new ArrayList<>();
                for (Matcher argument = ARGUMENT.matcher(calls.group(2)); argument.find(); ) {
                    arguments.add(argument.group(1));
                    arguments.add(new ObjectMapper().readValue(argument.group(2), Object.class));
                }
                agent.call(calls.group(1), arguments.toArray());
            } else {
                run(item.get("command").asText());
            }
        }
    }

    /** Has bash read a command; repomem then gets its words in process. */
    private void run(String command) throws IOException {
        Path script = Files.writeString(
                sandbox.root().resolve("command"), "repomem() { printf '%s\\0' \"$@\"; }\n" + command);
        Subprocess.Result result =
                Subprocess.run(repo.environment(), List.of("bash", script.toString()), Duration.ofMinutes(1));
        assertThat(result.succeeded()).as(result.errors()).isTrue();
        if (result.bytes().length > 0) {
            String[] words = new String(result.bytes(), StandardCharsets.UTF_8).split("\0", -1);
            shell().ok(Arrays.copyOf(words, words.length - 1));
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyConcernIsListedAndItsCallResolvesIt(Way way) throws IOException {

        repo.commit("src/pool.py", "size = 9\n", "Add the pool");
        repo.git("rm", "-q", "src/pool.py");
        repo.git("commit", "-m", "Drop the pool");
        String erased = agent.write("Erased by a reset");
        repo.git("reset", "--hard", "HEAD~");
        repo.write(".memory/config.yaml", "active_lessons: 2\nrule_uses: 2\ncommit: off\n");
        repo.entry("stale", "content: The pool stays below ten\nfiles: [src/pool.py]\n");
        repo.entry(
                "absent",
                "content: About another branch\nfiles:\n  - path: src/other.py\n    seen: v1:3f2a91c0d4e1b7a85c60\n");
        repo.entry("sides", """
                <<<<<<< HEAD
                content: "It's $(port) \\"80\\"\\n\\tor\\u202E \\\\ 81"
                on_commands: ['make a,b', 'make c']
                =======
                content: Port 90
                tags: [net]
                pinned: true
                >>>>>>> topic
                """);
        repo.entry("hen", "content: The hen came first\ncreated: 2026-01-01\nsupersedes: [egg]\n");
        repo.entry("egg", "content: Eggs precede birds\ncreated: 2026-01-02\nsupersedes: [hen]\n");
        repo.entry("it's once", "content: Run the migrations before you seed\ncreated: 2026-01-01\n");
        repo.entry("twice", "content: Always run the migrations before you seed\ncreated: 2026-01-02\n");
        repo.entry("pinned", "kind: lesson\npinned: true\ncontent: Oldest of all\ncreated: 2024-01-01\n");
        repo.entry("dusty", "kind: lesson\ncontent: Nobody reads this\ncreated: 2025-01-01\n");
        repo.entry(
                "clock", "kind: lesson\ntags: [time]\ncontent: \"Freeze the clock\\nin tests\"\ncreated: 2026-01-01\n");
        repo.entry("habit", "content: Don't push on `Fridays`\n");
        repo.write("CLAUDE.md", "# Rules");
        String proposed = agent.write("Retry the upload once", "scope", "local");
        agent.update(proposed, "status", "proposed");
        agent.get("habit");
        agent.get("habit");
        TestRepo blog = sandbox.repo("blog");
        new Shell(blog).ok("write", "Freeze the clock in all tests", "--kind", "lesson");
        List<String> before = repo.status();

        assertThat(review())
                .startsWith("To review: 2 disputed, 1 vanished, 1 proposed, 2 stale, 1 duplicate, 1 ready to archive,"
                        + " 1 worth making a rule, 1 worth making global. Nothing was changed.")
                .contains("(in blog)", "It says: Retry the upload once")
                .doesNotContain("\u202E");
        assertThat(repo.status()).isEqualTo(before);

        resolveAll(way);

        assertThat(review()).isEqualTo(NOTHING);
        assertThat(agent.lite())
                .contains(erased, proposed, "egg", "twice", "pinned", "clock")
                .doesNotContain("hen", "it's once", "dusty");
        assertThat(repo.read(repo.pathOf(proposed))).doesNotContain("status");
        JsonNode settled = shell().json("get", "sides", "--json");
        assertThat(settled.get("content").asText()).isEqualTo("It's $(port) \"80\"\n\tor\u202E \\ 81");
        assertThat(settled.get("on_commands")).map(JsonNode::asText).containsExactly("make a,b", "make c");
        assertThat(settled.has("pinned")).isFalse();
        assertThat(repo.read("CLAUDE.md")).isEqualTo("# Rules\n- Don't push on `Fridays` (memory habit)\n");
        assertThat(new Shell(blog).ok("review")).isEqualTo(NOTHING + "\n");
    }

    @Test
    void theCommandPrintsEachItemWithItsCommand() throws IOException {
        repo.entry("once", "content: Run the migrations before you seed\npinned: true\ncreated: 2026-01-01\n");
        repo.entry("twice", "content: Always run the migrations before you seed\ncreated: 2026-01-02\n");

        assertThat(shell().ok("review")).isEqualTo("""
                To review: 1 duplicate. Nothing was changed.

                Duplicate: They share 80% of their words.
                - [→ twice] Always run the migrations before you seed
                - [→ once] Run the migrations before you seed
                  Archive the first: repomem update twice --status=archived
                  Before that, move into the second what only the first says.
                """);
    }

    @Test
    void thirtyLessonsAreFineAndALongQueueComesInPages() throws IOException {
        for (int i = 0; i < 80; i++) {
            repo.entry(
                    "lesson" + i,
                    "kind: lesson\ncontent: Lesson " + i + "\ncreated: "
                            + LocalDate.of(2026, 1, 1).plusDays(i) + "\n");
            if (i == 29) {
                assertThat(shell().json("review", "--json")).isEmpty();
            }
        }
        agent.get("lesson0");

        assertThat(agent.pages("review")).hasSizeGreaterThan(1);
        assertThat(Agent.ids(review()))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(1, 50).mapToObj(i -> "lesson" + i).toList());
    }

    @Test
    void aDisputedCredentialIsNeitherShownNorLost() throws IOException {
        repo.write(
                ".git/repomem/local/entries/key.yaml",
                "secrets: [github-token]\n<<<<<<< a\ncontent: Deploy with " + TOKEN + "\n=======\ncontent: Deploy with "
                        + TOKEN.replace("u7", "v8") + "\n>>>>>>> b\n");

        assertThat(review() + shell().ok("review", "--json"))
                .contains("Keep our side")
                .doesNotContain("Zk3Tq9Lw");
        resolveAll(Way.TOOL);

        assertThat(agent.get("key")).contains(TOKEN).doesNotContain("Disputed");
    }

    @Test
    void aProposalThatChangedAfterItWasShownIsNotAccepted() throws IOException {
        String id = agent.write("Retry once", "scope", "local");
        agent.update(id, "status", "proposed");
        try (Memory memory = open()) {
            String key = Review.of(memory).items().get(0).key();
            agent.update(id, "content", "Retry for ever");

            assertThatThrownBy(() -> Review.resolve(memory, key)).hasMessageContaining("has changed");
            assertThat(repo.memoryFiles()).isEmpty();

            Review.resolve(memory, Review.of(memory).items().get(0).key());
        }
        assertThat(repo.commitSubjects()).startsWith("chore(memory): add Retry for ever");
    }

    @Test
    void onlyTheTeamsEntriesBecomeRulesAndNeverThroughALink() throws IOException {
        repo.write(".memory/config.yaml", "rule_uses: 1\n");
        Path outside = Files.writeString(sandbox.root().resolve("profile"), "");
        Files.createSymbolicLink(repo.root().resolve("CLAUDE.md"), outside);
        repo.entry("shared", "content: Tabs, not spaces\n");
        repo.entry("known", "content: Squash before you merge\n");
        repo.write(".clinerules/git.md", "Squash before\nyou merge.");
        repo.entry("secret", "content: Deploy with " + TOKEN + "\n");
        List.of("shared", "known", "secret", agent.write("My own habit", "scope", "local"))
                .forEach(agent::get);

        assertThat(Agent.ids(review())).containsExactly("shared");
        clock.advance(Duration.ofDays(40));
        assertThat(review()).isEqualTo(NOTHING);
        agent.get("shared");
        resolveAll(Way.PAGE);

        assertThat(repo.read(".clinerules/rules.md")).isEqualTo("- Tabs, not spaces (memory shared)\n");
        assertThat(outside).isEmptyFile();
    }

    @Test
    void aSecondCloneIsNoRecurrence() throws IOException {
        agent.write("Freeze the clock in tests", "kind", "lesson");
        new Shell(sandbox.cloneOf(repo, "copy")).ok("write", "Something else entirely", "--kind", "lesson");

        assertThat(review()).isEqualTo(NOTHING);
    }
}
