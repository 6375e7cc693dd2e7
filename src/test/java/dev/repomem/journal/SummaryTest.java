package dev.repomem.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.testing.Agent;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTest extends WithJournal {
    @Test
    void aPeriodIsDigestedAsHarmlessMarkdown() throws IOException {
        record("tags: [auth], files: [old.js]", "outcome: failed, approaches: [Long ago]");
        clock.advance(Duration.ofDays(30));
        record("tags: [auth], files: [b.js, a.js]", "outcome: failed, approaches: ['<b>Retry</b> for @team']");
        record("tags: [auth], files: [b.js]", "outcome: completed, approaches: [Rotate keys, Caching did not help]");
        record("tags: [auth]", "task: Look");
        record("tags: [billing]", "outcome: partial");
        String decision = agent.write("Use *short* tokens", "kind", "decision", "tags", "auth");
        String solution = agent.write("Sync the clock", "kind", "solution", "tags", "auth", "scope", "local");

        assertThat(agent.call("export_summary", "since", "14d", "tag", "auth"))
                .isEqualTo("""
                # Summary of auth since 14d

                3 sessions (1 completed, 1 failed, 1 unknown), 1 decision and 1 solution.

                ## Sessions: completed

                - [→ record3] Work of record3 (2027-01-24)

                ## Sessions: failed

                - [→ record2] Work of record2 (2027-01-24)

                ## Sessions: outcome unknown

                - [→ record4] Work of record4 (2027-01-24)

                ## Decisions

                - [→ %s] Use \\*short\\* tokens (2027-01-24)

                ## Solutions

                - [→ %s] Sync the clock (2027-01-24, local)

                ## Failed approaches

                - Caching did not help (record3)
                - &lt;b&gt;Retry&lt;/b&gt; for `@team` (record2)

                ## Most-touched files

                - `b.js`: 2 sessions
                - `a.js`: 1 session""".formatted(decision, solution));
        assertThat(agent.failure("export_summary", "since", "the other day")).contains("'since' cannot be read");
    }

    @Test
    void aLongPeriodIsPagedAndCountsWhatItLeavesOut() throws IOException {
        for (int i = 0; i < 30; i++) {
            record("summary: " + "word ".repeat(40), "outcome: failed, approaches: [" + "try ".repeat(60) + "]");
        }

        List<String> pages = agent.pages("export_summary");

        assertThat(pages).hasSize(2);
        assertThat(pages.get(0)).contains("30 sessions (30 failed)", "- 5 more. `memory_search(outcome=\"failed\")`");
    }

    @Test
    void anExpiredRecordIsLeftOutBeforeItIsDeleted() throws IOException {
        String id = failure("auth", "token expired");
        assertThat(agent.call("export_summary")).contains(id);

        clock.advance(Duration.ofDays(91));
        assertThat(agent.call("export_summary")).doesNotContain(id);
    }

    @Test
    void outsideAProjectNoHintSuggestsTheGlobalScope() throws IOException {
        try (Agent outside = new Agent(sandbox.environment(sandbox.home()), clock)) {
            assertThat(List.of(
                            outside.failure("store_session", "summary", "Tried", "outcome", "failed"),
                            outside.failure("check_patterns"),
                            outside.failure("archive_docs", "paths", "plan.md"),
                            shell().run("-C", sandbox.home().toString(), "check")
                                    .err()))
                    .allSatisfy(failure -> assertThat(failure)
                            .contains("not in a project's git repository", "-C DIR")
                            .doesNotContain("global"));
        }
    }

    @Test
    void aProjectWithOnlyAJournalIsListedWithoutADate() {
        agent.call("store_session", "summary", "Tried", "outcome", "failed");

        assertThat(agent.call("list_projects")).contains("\n0 entries. None is of kind");
    }
}
