package dev.repomem.recall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReminderTest extends InSession {
    private static final String CORRECTION = "No, we use pnpm here";

    @Test
    void aCorrectionThatWasNotSavedBringsOneReminderASession() throws IOException {
        prompt(CORRECTION);
        assertThat(endTurn()).isEqualTo("""
                The user seems to have corrected you in this turn. Nothing was saved to the project memory (repomem). \
                If a later session should know this, save it now with memory_write: the rule, and why. If not, or if \
                it is saved already, just finish. This reminder comes once.""");

        start(Moment.Cause.COMPACTED);
        prompt(CORRECTION);
        assertThat(endTurn()).isEmpty();

        session = "the next";
        prompt(CORRECTION);
        assertThat(endTurn()).isNotEmpty();
    }

    @Test
    void aCommandThatWorksAfterSeveralFailuresBringsOne() throws IOException {
        respond(failed("npm test", ""));
        respond(failed("cd web && CI=1 npm test -- --runInBand", ""));
        respond(passed("npm test | tail"));

        assertThat(endTurn()).startsWith("A command worked in this turn after failing several times.");
    }

    @Test
    void oneFailureAnUnfixedOneAndASearchThatFindsNothingBringNone() throws IOException {
        for (String reporter : new String[] {"claude", "cursor"}) {
            host = reporter;
            respond(failed("make check", ""));
        }
        respond(passed("make check"));
        for (int i = 0; i < 3; i++) {
            respond(failed("npm test", ""));
            respond(failed("grep -r cart src", ""));
        }
        respond(passed("npm install"));
        respond(passed("grep -r basket src"));

        assertThat(endTurn()).isEmpty();
    }

    @Test
    void neitherAChoreNorAQuestionNorAFirstRequestBringsOne() throws IOException {
        prompt("Wrong password is shown on the login page. Can you keep the old text?");
        for (int i = 0; i < 2; i++) {
            respond(failed("mkdir -p out && python a.py", ""));
        }
        respond(passed("mkdir -p other"));
        respond(passed("python --version"));

        assertThat(endTurn()).isEmpty();
    }

    @Test
    void savingInTheSameTurnLeavesTheReminderForALaterOne() throws IOException {
        prompt(CORRECTION);
        respond(new Moment.Saved());
        assertThat(endTurn()).isEmpty();

        prompt(CORRECTION);
        respond(passed("repomem write 'Use pnpm'"));
        assertThat(endTurn()).isEmpty();

        prompt(CORRECTION);
        assertThat(endTurn()).isNotEmpty();
    }

    @Test
    void neitherASubagentNorATurnThatAHookGaveIsReminded() throws IOException {
        prompt(CORRECTION);
        subagent = "helper";
        assertThat(endTurn()).isEmpty();
        subagent = "";
        assertThat(respond(new Moment.TurnEnd(true))).isEqualTo(new Response.Silence());
    }

    @Test
    void aRuleInTheFirstPromptIsAnInstructionAndInALaterOneACorrection() throws IOException {
        prompt("Don't touch the tests. Rename the class.");
        assertThat(endTurn()).isEmpty();
        prompt("Don't touch the tests.");
        assertThat(endTurn()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"That’s wrong, it is in cents", "nope - the other file", "Use tabs, not spaces", "I told you so"
            })
    void theseCorrect(String prompt) {
        assertThat(Corrections.isOne(prompt, true)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"No, thanks", "no.", "never mind", "Now add a test", "Nothing is wrong", "Use the logger", ""})
    void theseDoNot(String prompt) {
        assertThat(Corrections.isOne(prompt, true)).isFalse();
    }

    private String endTurn() throws IOException {
        Response response = respond(new Moment.TurnEnd(false));
        assertThat(response).isInstanceOfAny(Response.Remind.class, Response.Silence.class);
        return response instanceof Response.Remind remind ? remind.text() : "";
    }
}
