package dev.repomem.recall;

import java.nio.file.Path;
import java.util.List;

/**
 * What is happening in an agent's session, in no host's words.
 *
 * @param session the host's id of the session; any text
 * @param agent a subagent's id, or empty for the main agent
 * @param origin whose settings ran the hook, which tells a second copy of an event from a repeat of it
 * @param warnsAfterwards whether the host drops text that is injected before a tool, so that a warning must wait for
 *     the {@link AfterCommand} or {@link AfterFiles} that follows
 */
public record Moment(String session, String agent, String origin, Event event, boolean warnsAfterwards) {
    boolean isMainAgent() {
        return agent.isEmpty();
    }

    public sealed interface Event {}

    /** A context begins, or begins again. */
    public record Start(Cause cause) implements Event {}

    /** The user's own words, without the host's wrappers. */
    public record Prompt(String text) implements Event {}

    public record BeforeCommand(String command) implements Event {}

    /** The paths are absolute. */
    public record BeforeEdit(List<Path> files) implements Event {}

    /** Files were read, or changed. The paths are absolute. */
    public record AfterFiles(List<Path> files, boolean changed) implements Event {
        public AfterFiles(List<Path> files) {
            this(files, false);
        }
    }

    public record AfterCommand(String command, Result result, String output) implements Event {}

    /** The agent wrote or updated an entry. */
    public record Saved() implements Event {}

    /** The agent has answered; {@code afterReminder} if a hook gave it this turn. */
    public record TurnEnd(boolean afterReminder, String answer) implements Event {
        public TurnEnd(boolean afterReminder) {
            this(afterReminder, "");
        }
    }

    /** The agent logged its session, and was told that the record has this id. */
    public record Logged(String id) implements Event {}

    /** The session is over or was cancelled, though it may be resumed. The answer is empty if the host gives none. */
    public record End(String answer, Transcript transcript) implements Event {}

    /** The host's own account of a session, which is read only if the session is recorded. */
    public interface Transcript {
        Past read();
    }

    /** What a transcript tells, and a sentence on what could not be read of it, or none. */
    public record Past(List<Event> events, String damage) {}

    public enum Cause {
        NEW,
        /** The host says this before each of its runs, so only a session's first is a start. */
        RUN,
        RESUMED,
        CLEARED,
        COMPACTED,
        SUBAGENT
    }

    public enum Result {
        SUCCEEDED,
        FAILED,
        /** The host does not say, so the output has to. */
        UNKNOWN
    }
}
