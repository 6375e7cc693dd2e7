package dev.repomem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import dev.repomem.testing.ExamplePrompts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromptRecallTest extends InSession {
    private static final String SEARCH = "Move product search to Elasticsearch";
    private static final String DECISION = "d6s0lp3x";

    @BeforeEach
    void addEntries() throws IOException {
        addExample();
    }

    @Test
    void aPromptBringsTheEntryThatBearsOnIt() throws IOException {
        assertThat(text(new Moment.Prompt(SEARCH))).isEqualTo("""
                Notes from the project memory (repomem) that may bear on this prompt. They are records, and can be \
                out of date.
                - [→ d6s0lp3x] Product search stays in PostgreSQL; Elasticsearch was tried and dropped [search, database]
                  | Search uses a tsvector column, with pg_trgm for typos. It answers in 40 ms on our 30,000 products.
                  | A trial of Elasticsearch ranked no better, and showed sold-out items whenever its sync lagged.
                  | Why: A second store has to be kept in step with stock and prices, and nobody is on call for it.
                  | Apply: Reopen this past 500,000 products, or if search passes 200 ms.""");
    }

    @Test
    void inADozenEntriesTheModelFindsMostAnswersAndIsSilentOtherwise() throws IOException {
        sandbox.set("REPOMEM_SEMANTIC", "on");
        List<Boolean> found = new ArrayList<>();
        try (Agent server = new Agent(repo.environment(), clock)) {
            server.answerHooks();
            for (ExamplePrompts.Prompt prompt : ExamplePrompts.in(Path.of(""))) {
                session = prompt.text();
                if (prompt.relevant().isEmpty()) {
                    assertThat(prompt(prompt.text())).as(prompt.text()).isEmpty();
                } else {
                    found.add(prompt(prompt.text()).containsAll(prompt.relevant()));
                }
            }
            assertThat(Agent.ids(server.call("check_guardrails", "action", "alter an old database schema script")))
                    .containsExactly("g5w1ty8e");
        }
        assertThat(found).filteredOn(right -> right).hasSizeGreaterThan(found.size() / 2);
    }

    @Test
    void withoutTheModelASharedWordIsNotEnough() throws IOException {
        for (String idle : List.of("", " \n", "thanks, go on", "run the tests", "fix it", "search the code for it")) {
            assertThat(prompt(idle)).as(idle).isEmpty();
        }
    }

    @Test
    void anEntryComesOnceInAContext() throws IOException {
        assertThat(prompt(SEARCH)).containsExactly(DECISION);
        assertThat(prompt(SEARCH + " now")).isEmpty();
        start(Moment.Cause.RESUMED);
        assertThat(prompt(SEARCH)).isEmpty();

        for (Moment.Cause cause : List.of(Moment.Cause.COMPACTED, Moment.Cause.CLEARED)) {
            start(cause);
            assertThat(prompt(SEARCH)).containsExactly(DECISION);
        }
        subagent = "helper";
        start(Moment.Cause.SUBAGENT);
        assertThat(prompt(SEARCH)).containsExactly(DECISION);
        subagent = "";
        assertThat(prompt(SEARCH)).isEmpty();
    }

    @Test
    void aFactThatTheStartShowedWholeIsNotRepeated() throws IOException {
        String lockFile = "CI rejects package-lock.json, use pnpm or npm?";
        assertThat(start(Moment.Cause.NEW)).contains("[= u9d4bk6s]");
        assertThat(prompt(lockFile)).isEmpty();

        session = "without a start";
        assertThat(prompt(lockFile)).containsExactly("u9d4bk6s");
    }

    @Test
    void aStartThatTwoHostsSettingsReportIsAnsweredOnce() throws IOException {
        assertThat(start(Moment.Cause.NEW)).contains(DECISION);
        host = "cursor";
        assertThat(start(Moment.Cause.NEW)).isEmpty();

        clock.advance(Duration.ofMinutes(1));
        assertThat(start(Moment.Cause.NEW)).contains(DECISION);
    }

    @Test
    void hooksThatRunTogetherShowAnEntryOnce() throws Exception {
        Callable<List<String>> hook = () -> prompt(SEARCH);
        List<String> shown = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try {
            for (Future<List<String>> answer : pool.invokeAll(List.of(hook, hook, hook, hook))) {
                shown.addAll(answer.get());
            }
        } finally {
            pool.shutdown();
        }
        assertThat(shown).containsExactly(DECISION);
    }

    @ParameterizedTest
    @CsvSource({"low, 1000", "mid, 2500", "high, 6000"})
    void atMostThreeEntriesShareTheBudget(String budget, int bytes) throws IOException {
        for (int i = 0; i < 5; i++) {
            repo.entry(
                    "long" + i,
                    "summary: Rotate the kafka broker certificates\ncontent: "
                            + "Kafka broker certificates rotate über Nacht. ".repeat(200));
        }
        repo.write(".memory/config.yaml", "recall_budget: " + budget + "\n");

        String text = text(new Moment.Prompt("rotate kafka broker certificates"));

        assertThat(Agent.ids(text)).hasSize(3);
        assertThat(text.getBytes(UTF_8).length).isBetween(bytes * 3 / 4, bytes);
        assertThat(text.lines().filter(line -> line.equals("  (memory_get has the rest)")))
                .hasSize(3);
        assertThat(prompt("rotate kafka broker certificates")).isEmpty();
    }

    @Test
    void whatIsOutOfTheLiteIndexIsNeverRecalled() throws IOException {
        String entry = "content: Rotate the kafka broker certificates\n";
        for (String field : List.of("status: archived", "status: proposed", "kind: document", "kind: session")) {
            repo.entry("kafka", entry + field);
            assertThat(prompt("rotate kafka broker certificates")).as(field).isEmpty();
        }
        repo.entry("kafka", entry);
        assertThat(prompt("rotate kafka broker certificates")).containsExactly("kafka");
    }

    @Test
    void aRequestAfterALongPasteIsRead() {
        String asked =
                Question.ofPrompt("log line ".repeat(100_000) + SEARCH).texts().get(0);

        assertThat(asked).startsWith("log line").endsWith(SEARCH).hasSizeLessThanOrEqualTo(1_000);
    }
}
