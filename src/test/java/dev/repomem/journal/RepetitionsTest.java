package dev.repomem.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RepetitionsTest extends WithJournal {
    private static final String REFUSED = "Error: connect ECONNREFUSED 127.0.0.1:5432 while opening the pool";

    @Test
    void twoBadSessionsInOneAreaCallForAnAudit() throws IOException {
        String first = failure("auth", "token expired");
        String other = failure("billing", "card declined");
        record("tags: [auth]", "outcome: completed");
        record("tags: [auth]", "outcome: abandoned");
        record("tags: [auth]", "task: Look around");
        assertThat(patterns()).doesNotContain(CALL).contains(first, other);

        String second = record("tags: [auth]", "outcome: partial, task: Fix the login");

        assertThat(patterns()).isEqualTo("""
                ## A self-audit is due
                Work keeps failing in one place. The evidence is quoted from records, which memory_get opens.
                2 sessions failed or ended partial in auth
                - [→ %1$s] Work of %1$s [auth] (2026-12-25, partial) Task: “Fix the login”
                - [→ %2$s] Work of %2$s [auth] (2026-12-25, failed) Error: “token expired”
                Before another attempt:
                1. Check the rules file (CLAUDE.md, AGENTS.md or .clinerules) and the architecture doc for what is \
                wrong or missing.
                2. Check with memory_search for lessons that were not applied, and with git log for fixes that were undone.
                3. Report what you found and would change, and wait for the user's agreement.
                4. Record it, even if nothing changes, which ends this call: memory_write(kind="audit", tags=["auth"], \
                content="Trigger: … Findings: … Changes: …")""".formatted(second, first));
        assertThat(patterns("area", "Auth")).contains(CALL);
        assertThat(patterns("area", "billing")).doesNotContain(CALL, first).contains(other);
    }

    @Test
    void aFolderIsAnAreaButThoseThatAllWorkSharesAreNot() throws IOException {
        record("files: [package.json, src/cart.js, src/auth/login.js]", "outcome: failed");
        record("files: [package.json, src/pay.js, src/billing/tax.js]", "outcome: failed");
        assertThat(patterns()).doesNotContain(CALL);

        record("files: [src/auth/token.js]", "outcome: failed");
        assertThat(patterns("area", "src/auth")).contains("2 sessions failed or ended partial in src/auth/");

        auditAsTold();
        assertThat(patterns()).doesNotContain(CALL);
    }

    @Test
    void theSameErrorInThreeSessionsCallsUntilItsAudit() throws IOException {
        for (String error : List.of(
                "Error: cannot lock /tmp/a1/db.sqlite for job 7f3a9c2e (pid 12)",
                "$ make test\\nrunning\\ncannot lock C:\\\\work\\\\db for job 550e8400-e29b-41d4 (pid 9) [error]",
                "cannot unlock /tmp/b for job 1 (pid 3)")) {
            record("", "errors: [\"" + error + "\", Exit code 1, BUILD FAILURE]");
        }
        assertThat(patterns()).doesNotContain(CALL);

        record("", "errors: ['cannot lock state.lock for job deadbeef (pid 77)']");
        assertThat(patterns()).contains("The same error appeared in 3 sessions", "record1", "record2", "record4");

        auditAsTold();
        assertThat(patterns()).doesNotContain(CALL).contains("No session has followed it yet");

        record("", "errors: ['cannot lock ./x for job 2 (pid 1)']");
        assertThat(patterns()).contains(CALL, "It did not hold");
    }

    @Test
    void anErrorThatComesBackAfterItsSolutionCalls() throws IOException {
        failure("db", REFUSED);
        String solution = agent.write(
                "On `connect ECONNREFUSED ::1:6543 while opening the pool`, start the container.", "kind", "solution");
        record("", "outcome: completed, errors: ['" + REFUSED + "']");
        assertThat(patterns()).as("the session that saved it").doesNotContain(CALL);

        String again = record("", "errors: ['" + REFUSED + "']");

        assertThat(patterns()).contains("An error came back after its solution was saved", solution, again);
    }

    @Test
    void aSolutionToAnotherErrorOfTheSameFormDoesNotCount() throws IOException {
        agent.write("Cannot read properties of undefined (reading 'cart'): load it first", "kind", "solution");
        failure("ui", "TypeError: Cannot read properties of undefined (reading 'user')");

        assertThat(patterns()).doesNotContain(CALL);
    }

    @Test
    void anAuditAnswersOnlyWhatItIsAbout() throws IOException {
        for (String area : List.of("auth", "billing", "search", "auth", "billing", "search")) {
            failure(area, area + " is down");
        }

        agent.write("Unlike in billing, the rule was missing.", "kind", "audit", "tags", "auth", "summary", "Login");
        assertThat(patterns())
                .contains("partial in billing", "partial in search")
                .doesNotContain("partial in auth");

        agent.write("Billing kept failing for want of a rule.", "kind", "audit", "scope", "local");
        assertThat(patterns()).contains("partial in search").doesNotContain("partial in billing");

        agent.write("Read the rules file and added what it lacked.", "kind", "audit");
        assertThat(patterns()).doesNotContain(CALL);
    }

    @Test
    void afterAnAuditAnotherMatterNeedsTwoFailures() throws IOException {
        failure("auth", "token expired");
        failure("auth", "token expired");
        auditAsTold();

        failure("auth", "the mail server is down");
        assertThat(patterns()).doesNotContain(CALL).contains("It has held: 1 session since");

        failure("auth", "no such user");
        assertThat(patterns()).contains(CALL);
    }

    @Test
    void recordedComplaintsCountForAWeek() throws IOException {
        repo.write(pathOf("talk"), """
                kind: session
                created: 2026-12-25T08:00:00Z
                content: |
                  User: Login is still broken
                  User: no, it still doesn't work
                """);
        assertThat(patterns()).contains("The user said 2 times", "“Login is still broken”");

        clock.advance(Duration.ofDays(7));
        assertThat(patterns()).doesNotContain(CALL);
    }

    @Test
    void complaintsAreToldFromQuestionsAndInstructions() {
        assertThat(List.of(
                        "STILL broken!!",
                        "nope, it still doesn’t work",
                        "Tests are still failing.",
                        "the bug is still there",
                        "The problem persists",
                        "That didn't fix it"))
                .allSatisfy(prompt -> assertThat(Complaints.phraseIn(prompt)).isNotEmpty());
        assertThat(List.of(
                        "Is it still broken?",
                        "Check if the test still fails",
                        "Make sure that bad input still throws",
                        "The login is broken",
                        "It still works"))
                .allSatisfy(prompt -> assertThat(Complaints.phraseIn(prompt)).isEmpty());
    }

    @Test
    void aSessionThatBeganInTheSecondOfASolutionIsOrderedByMilliseconds() throws IOException {
        Path solution = repo.root().resolve(pathOf("fix"));
        repo.write(pathOf("fix"), "{kind: solution, created: 2026-12-25T08:00:00Z, content: '" + REFUSED + "'}");
        Files.setLastModifiedTime(solution, FileTime.from(Instant.parse("2026-12-25T08:00:00.500Z")));
        String session = "{kind: session, created: '2026-12-25T08:00:00.%dZ', content: x, session: {errors: ['%s']}}";

        repo.write(pathOf("earlier"), session.formatted(400, REFUSED));
        assertThat(patterns()).doesNotContain(CALL);

        repo.write(pathOf("later"), session.formatted(600, REFUSED));
        assertThat(patterns()).contains("came back");
    }

    @Test
    void aCompletedSessionCountsIfAnotherSavedTheSolution() throws IOException {
        record("", "outcome: completed, errors: ['" + REFUSED + "']");
        agent.write(REFUSED + ": start the container.", "kind", "solution");
        record("", "outcome: completed, errors: ['" + REFUSED + "']");

        assertThat(patterns()).contains("came back");
    }

    @Test
    void aCompletedSessionCountsIfHooksSawItBeginAfterTheSolution() throws IOException {
        agent.write(REFUSED + ": start the container.", "kind", "solution");
        record("", "id: s1, outcome: completed, errors: ['" + REFUSED + "']");

        assertThat(patterns()).contains("came back");
    }

    /** Writes an audit with no more than the tags that the call names. */
    private void auditAsTold() {
        Matcher tags = Pattern.compile("tags=(\\[.*\\]), content").matcher(patterns());
        assertThat(tags.find()).isTrue();
        agent.write("Nothing to change.", "kind", "audit", "tags", tags.group(1));
    }
}
