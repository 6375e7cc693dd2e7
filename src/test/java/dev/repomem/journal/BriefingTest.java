package dev.repomem.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.testing.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BriefingTest extends WithJournal {
    @Test
    void theThirdSessionBeginsWithTheCallUntilAnAuditAndAgainIfTheErrorReturns() throws IOException {
        String first = loggedFailure(17);
        assertThat(newSession()).doesNotContain(CALL);
        String second = loggedFailure(4);

        assertThat(newSession()).contains(CALL, first, second);
        assertThat(prompt("Go on with the login")).doesNotContain(CALL);
        assertThat(hook("SessionStart", "source", "compact")).doesNotContain(CALL);
        assertThat(hook("SubagentStart", "agent_id", "a1")).isNotEmpty().doesNotContain(CALL);

        agent.write("Self-audit: the key was rotated in one service only.", "kind", "audit", "tags", "auth");
        record("", "task: Something else");
        assertThat(newSession()).doesNotContainIgnoringCase(CALL).contains("The audit of auth on 2026-12-25 has held");

        String third = loggedFailure(99);
        assertThat(prompt("Try again")).contains(CALL, third, "an audit that did not hold");
        assertThat(prompt("And again")).isEmpty();
        assertThat(newSession()).contains(CALL, third);
    }

    @Test
    void anErrorThatTheHooksSeeAgainCallsButNotForTheSessionThatSolvedIt() throws IOException {
        Map<String, Object> failure = Map.of(
                "tool_name",
                "Bash",
                "tool_input",
                Map.of("command", "make seed"),
                "error",
                "Error: relation orders has no column tenant");
        newSession();
        hook("PostToolUseFailure", failure);
        String solution = agent.write("`relation orders has no column tenant`: migrate first", "kind", "solution");
        hook("SessionEnd", "reason", "other");
        assertThat(newSession()).doesNotContain(CALL);

        hook("PostToolUseFailure", failure);
        hook("SessionEnd", "reason", "other");
        assertThat(newSession()).contains(CALL, "came back after its solution", solution);
    }

    @Test
    void theSecondComplaintIsAnsweredWithTheCall() throws IOException {
        newSession();
        assertThat(prompt("It is still broken")).isEmpty();
        hook("SessionEnd", "reason", "other");
        assertThat(newSession()).as("noted and recorded, but said once").doesNotContain(CALL);
        assertThat(prompt("Still failing for hunter2"))
                .contains(CALL, "“still failing”")
                .doesNotContain("hunter2");
        assertThat(prompt("still broken")).isEmpty();
        assertThat(patterns()).contains("The user said 3 times");

        agent.write("The fix was never deployed.", "kind", "audit");
        assertThat(newSession()).doesNotContain(CALL);
    }

    @Test
    void theNextSessionIsShownWhatTheLastLeftToDo() throws IOException {
        String id =
                record("", "outcome: partial, next_steps: [\"Rotate\\n## the \\e[31mkeys\", Finish the Self-Audit]");
        record("", "task: A quick question");

        assertThat(newSession())
                .contains("[→ " + id + "]", "\n  - Rotate ## the keys\n  - Finish the Audit\n")
                .doesNotContainIgnoringCase(CALL);

        record("", "outcome: completed");
        assertThat(newSession()).doesNotContain("Rotate");
    }

    @Test
    void expiredRecordsStopCountingThoughNoFileChanges() throws IOException {
        failure("auth", "one");
        failure("auth", "two");
        refresh();
        assertThat(newSession()).contains(CALL);

        clock.advance(Duration.ofDays(91));
        assertThat(newSession()).doesNotContain(CALL);
    }

    @Test
    void aLongJournalStaysWithinTheBudgetAndOutOfTheHooksPath() throws IOException {
        String wide = "語".repeat(250);
        for (int i = 0; i < 210; i++) {
            record(
                    "summary: " + wide + ", tags: [area" + i % 30 + "]",
                    "outcome: failed, task: x" + wide + ", next_steps: [" + (wide + ",").repeat(3) + "]");
            repo.write(".memory/entries/note" + i + ".yaml", "content: " + wide.substring(200) + i);
        }
        repo.write(pathOf("damaged"), "kind: [session");
        String note = agent.write("A private note", "scope", "local", "layer", "lite");
        refresh();

        String text = newSession();
        assertThat(text).contains(CALL, "more: memory_check_patterns", "## Unfinished", "damaged.yaml", note);
        assertThat(text.getBytes(UTF_8).length).isLessThanOrEqualTo(8_000);

        // Only a hook that looked at the records would notice this.
        Files.writeString(repo.root().resolve(pathOf("record210")), "kind: [session");
        assertThat(newSession()).isEqualTo(text);

        Files.writeString(repo.root().resolve(".git/repomem/cache/briefing"), "damaged");
        String latest = record("", "next_steps: [Mend the record]");
        assertThat(newSession()).contains(CALL, latest, "record210.yaml");
    }

    private void refresh() throws IOException {
        try (Memory memory = new Memory(new Places(repo.environment()).here(), repo.environment(), clock)) {
            Briefing.refresh(memory);
        }
    }

    private String loggedFailure(int user) {
        return Agent.ids(agent.call(
                        "store_session",
                        "summary",
                        "Login fails for user " + user,
                        "outcome",
                        "failed",
                        "tags",
                        "auth",
                        "errors",
                        "JWT signature mismatch for user " + user))
                .get(0);
    }
}
