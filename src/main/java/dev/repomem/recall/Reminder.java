package dev.repomem.recall;

import dev.repomem.system.Fnv;
import java.util.List;
import java.util.Set;

/** Follows the main agent's turn, to ask once a session that what it learned the hard way be saved. */
final class Reminder {
    private static final int FAILURES_WORTH_SAVING = 2;

    /** These are often chained before a command, and did not fail when the chain did. */
    private static final Set<String> CHORES = Set.of("mkdir", "rm", "cp", "mv", "touch", "chmod", "ln", "source", ".");

    private static final String TURN = "turn.";
    private static final String CORRECTED = TURN + "corrected";
    private static final String FIXED = TURN + "fixed";
    private static final String SAVED = TURN + "saved";
    private static final String FAILURES = "failures.";
    private static final String ANSWERED = "reminder.answered";
    private static final String GIVEN = "reminder.given";
    private static final String REQUEST = " Nothing was saved to the project memory (repomem). If a later session"
            + " should know this, save it now with memory_write: %s. If not, or if it is saved already, just finish."
            + " This reminder comes once.";

    private final SessionState state;

    Reminder(SessionState state) {
        this.state = state;
    }

    void newSession() {
        state.clear(TURN);
        state.clear(FAILURES);
        state.clear("reminder.");
    }

    /** A turn that the user interrupts has no end, so what it learned and did not save carries over. */
    void prompted(String text) {
        if (state.has(SAVED)) {
            state.clear(TURN);
        }
        if (Corrections.isOne(text, state.has(ANSWERED))) {
            state.mark(CORRECTED);
        }
    }

    /** Counts for each origin apart, so that two hosts' reports of one failure do not make it two. */
    void ran(List<SimpleCommand> commands, boolean failed, String origin) {
        for (String job : Outcomes.jobsIn(commands)) {
            if (CHORES.contains(job.split(" ", 2)[0])) {
                continue;
            }
            String name = FAILURES + Fnv.hex(origin + "\n" + job);
            if (!failed && state.get(name) >= FAILURES_WORTH_SAVING) {
                state.mark(FIXED);
            }
            state.set(name, failed ? state.get(name) + 1 : 0);
            if (!failed && (job.equals("repomem write") || job.equals("repomem update"))) {
                saved();
            }
        }
    }

    void saved() {
        state.mark(SAVED);
    }

    Response turnEnded(boolean afterReminder) {
        boolean corrected = state.has(CORRECTED);
        boolean due = (corrected || state.has(FIXED)) && !state.has(SAVED) && !afterReminder;
        state.clear(TURN);
        state.mark(ANSWERED);
        if (!due || !state.mark(GIVEN) || !state.save()) {
            return new Response.Silence();
        }
        return new Response.Remind(
                corrected
                        ? "The user seems to have corrected you in this turn." + REQUEST.formatted("the rule, and why")
                        : "A command worked in this turn after failing several times."
                                + REQUEST.formatted("the error's text, its cause and the fix, as kind=solution"));
    }
}
