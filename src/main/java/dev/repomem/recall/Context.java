package dev.repomem.recall;

import dev.repomem.memory.Place;
import dev.repomem.secrets.Masks;
import dev.repomem.system.Environment;
import dev.repomem.system.Fnv;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What one agent of a session has been told since its context began. Holds the session's lock until it is closed. */
final class Context implements AutoCloseable {
    /** How long after one host's settings have answered a start another's may still be answering the same one. */
    private static final long COPY_MILLIS = 10_000;

    private final SessionState state;
    private final String prefix;

    Context(Moment moment, Place place, Environment environment) {
        this.prefix = Fnv.hex(moment.agent()) + ".";
        this.state = SessionState.open(moment.session(), place, environment);
    }

    /**
     * Begins the context, unless this start is a copy of the last: one that other settings report, or whose hook ran at
     * the same time. A resumed context still holds what it was shown.
     *
     * @param origin whose settings ran the hook
     */
    boolean begin(Moment.Cause cause, String origin, Instant hookBegan, Instant now) {
        String start = prefix + "start." + cause;
        long since = hookBegan.toEpochMilli() - state.get(start + ".at");
        boolean sameOrigin = state.get(start + ".by") == Fnv.of(origin);
        if (Math.abs(since) < COPY_MILLIS && (since < 0 || !sameOrigin)) {
            return false;
        }
        state.clear(cause == Moment.Cause.RESUMED ? prefix + "start." : prefix);
        state.set(start + ".at", now.toEpochMilli());
        state.set(start + ".by", Fnv.of(origin));
        return true;
    }

    boolean beganAsNew() {
        return state.has(prefix + "start." + Moment.Cause.NEW + ".at");
    }

    /** Records that an entry is shown, and tells whether that is the first time. */
    boolean show(String key) {
        return state.mark(shown(key));
    }

    /** Records the notes of a text as shown, and returns the text. */
    String show(NoteText text) {
        for (Note note : text.shown()) {
            show(note.key());
        }
        return text.text();
    }

    boolean hasSeen(Note note) {
        return state.has(shown(note.key()));
    }

    List<Note> unseen(List<Note> notes) {
        List<Note> unseen = new ArrayList<>();
        for (Note note : notes) {
            if (!hasSeen(note)) {
                unseen.add(note);
            }
        }
        return unseen;
    }

    /** Returns the name under which the state keeps what became of a guardrail and one of its causes. */
    String alarm(Guardrail guardrail, String cause) {
        // Two files can share an id and a summary, and neither may silence the other.
        Note note = guardrail.note();
        return prefix + "alarm." + Fnv.hex(note.key() + note.body() + "\n" + Masks.hide(cause));
    }

    Reminder reminder() {
        return new Reminder(state);
    }

    SessionState state() {
        return state;
    }

    @Override
    public void close() {
        state.close();
    }

    private String shown(String key) {
        return prefix + "shown." + Fnv.hex(key);
    }
}
