package dev.repomem.recall;

/** What a host should do about a moment. None of these approves anything. */
public sealed interface Response {
    record Silence() implements Response {}

    /** Adds text to the agent's context. */
    record Inject(String text) implements Response {}

    /** Stops the command or edit, and tells the agent why. */
    record Deny(String reason) implements Response {}

    /** Gives the agent one more turn, with this text. */
    record Remind(String text) implements Response {}
}
