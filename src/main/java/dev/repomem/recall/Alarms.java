package dev.repomem.recall;

import dev.repomem.settings.Hooks;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The guardrails that one action sets off. Each speaks once in a context for each command or file. */
final class Alarms {
    private static final String DENIAL = "Stopped by a critical guardrail in the project memory (repomem). Nothing was"
            + " run or changed. Follow the guardrail, or ask the user. If it does not apply here, or the user wants"
            + " this all the same, make the same call again: it is stopped only once.";
    private static final String WARNING = "A guardrail in the project memory (repomem) bears on this action:";
    private static final String MORE = "memory_check_guardrails lists them.";

    /** What the state says of a guardrail and a cause. */
    private static final long DUE = 1;

    private static final long WARNED = 2;
    private static final long DENIED = 3;

    private final List<Alarm> alarms = new ArrayList<>();

    private record Alarm(Guardrail guardrail, Set<String> causes) {}

    Alarms(List<Guardrail> guardrails, Action action) {
        for (Guardrail guardrail : guardrails) {
            Set<String> causes = guardrail.causesIn(action);
            if (!causes.isEmpty()) {
                alarms.add(new Alarm(guardrail, causes));
            }
        }
    }

    boolean isEmpty() {
        return alarms.isEmpty();
    }

    /** Denies what is critical and new, or else warns: now, or {@code later} when the action is over. */
    Response before(Context context, boolean later, int budget) {
        List<Note> critical = new ArrayList<>();
        for (Alarm alarm : alarms) {
            if (alarm.guardrail().critical() && raise(alarm, context, 0, DENIED)) {
                critical.add(alarm.guardrail().note());
            }
        }
        if (!critical.isEmpty()) {
            // A denial that is not remembered would stop every retry too.
            return context.state().save()
                    ? new Response.Deny(context.show(NoteText.of(DENIAL, critical, 0, MORE, Hooks.HIGH_BUDGET)))
                    : Recall.inject(warning(critical, context, budget));
        }
        if (!later) {
            return Recall.inject(warn(context, 0, budget));
        }
        for (Alarm alarm : alarms) {
            raise(alarm, context, 0, DUE);
        }
        return new Response.Silence();
    }

    /** Returns the warnings that were put off until after an edit. Reading the same file sets off none. */
    String afterFiles(Context context, int budget) {
        return warn(context, DUE, budget);
    }

    /** Returns the warnings for a command that has run, whether or not a hook saw it before. */
    String afterCommand(Context context, int budget) {
        return warn(context, 0, budget);
    }

    private String warn(Context context, long least, int budget) {
        List<Note> notes = new ArrayList<>();
        for (Alarm alarm : alarms) {
            if (raise(alarm, context, least, WARNED)) {
                notes.add(alarm.guardrail().note());
            }
        }
        return notes.isEmpty() ? "" : warning(notes, context, budget);
    }

    /** An entry that the context holds already is only named. */
    private static String warning(List<Note> notes, Context context, int budget) {
        List<Note> brief = new ArrayList<>();
        for (Note note : notes) {
            brief.add(context.hasSeen(note) ? new Note(note.pointer(), "") : note);
        }
        return context.show(NoteText.of(WARNING, brief, 0, MORE, budget));
    }

    /** Raises each cause that has come at least to one stage to a later one, and tells whether any rose. */
    private static boolean raise(Alarm alarm, Context context, long least, long stage) {
        boolean raised = false;
        for (String cause : alarm.causes()) {
            String name = context.alarm(alarm.guardrail(), cause);
            long before = context.state().get(name);
            raised |= before >= least && before < stage && context.state().set(name, stage);
        }
        return raised;
    }
}
