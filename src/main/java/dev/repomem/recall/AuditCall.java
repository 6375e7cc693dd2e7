package dev.repomem.recall;

import dev.repomem.journal.Briefing;
import dev.repomem.journal.Complaints;
import dev.repomem.journal.Trigger;
import dev.repomem.memory.Memory;
import dev.repomem.system.Environment;
import dev.repomem.system.Fnv;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Decides what one hook says of the journal. Only the main agent hears of it, and of each reason for an audit once a session. */
final class AuditCall {
    private final Memory memory;
    private final Moment moment;
    private final Environment environment;
    private List<Trigger> given = List.of();

    AuditCall(Memory memory, Moment moment, Environment environment) {
        this.memory = memory;
        this.moment = moment;
        this.environment = environment;
    }

    /** Returns what a context starts with. The call counts as given only after {@link #noteGiven}. */
    Briefing atStart() throws IOException {
        if (!moment.isMainAgent()) {
            return Briefing.NONE;
        }
        Briefing briefing = Briefing.of(memory);
        given = notYetGiven(briefing);
        return new Briefing(given, left(briefing), briefing.handover(), briefing.news());
    }

    void noteGiven(Context context) {
        mark(context.state());
    }

    /** Notes a prompt, and returns the call if one has become due. */
    String onPrompt(String prompt) throws IOException {
        if (!moment.isMainAgent() || !memory.settings().hooks().onPrompt()) {
            return "";
        }
        Complaints.note(prompt, moment.session(), moment.origin(), memory);
        if (notYetGiven(Briefing.ofJournal(memory)).isEmpty()) {
            return "";
        }
        Briefing briefing = Briefing.of(memory);
        given = notYetGiven(briefing);
        try (SessionState state = open()) {
            return mark(state)
                    ? AuditText.of(
                                    given,
                                    left(briefing),
                                    memory.settings().hooks().budget())
                            .strip()
                    : "";
        }
    }

    private int left(Briefing briefing) {
        return briefing.dueCount() - briefing.due().size() + given.size();
    }

    private List<Trigger> notYetGiven(Briefing briefing) {
        List<Trigger> triggers = new ArrayList<>();
        if (!briefing.due().isEmpty()) {
            try (SessionState state = open()) {
                for (Trigger trigger : briefing.due()) {
                    if (!state.has(nameOf(trigger))) {
                        triggers.add(trigger);
                    }
                }
            }
        }
        return triggers;
    }

    /** Tells whether this hook is the first to give any of them. */
    private boolean mark(SessionState state) {
        boolean first = false;
        for (Trigger trigger : given) {
            first |= state.mark(nameOf(trigger));
        }
        return first;
    }

    private SessionState open() {
        return SessionState.open(moment.session(), memory.place(), environment);
    }

    private static String nameOf(Trigger trigger) {
        return "audit." + Fnv.hex(trigger.key());
    }
}
