package dev.repomem.recall;

import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.time.Clock;

/** Decides what memory says at each moment of an agent's session, whatever the host. */
public final class Recall {
    private Recall() {}

    /** Answers a moment. The environment's working directory is the one that the event names. */
    public static Response respond(Moment moment, Environment environment, Clock clock) throws IOException {
        if (!(moment.event() instanceof Moment.Start)) {
            return new Response.Silence();
        }
        try (Memory memory = new Memory(new Places(environment).here(), environment, clock)) {
            String text = memory.settings().hooksDisabled() ? "" : textOf(memory);
            return text.isEmpty() ? new Response.Silence() : new Response.Inject(text);
        }
    }

    /** Hosts hide a hook's stderr, so the agent is told why it starts without its memory. */
    private static String textOf(Memory memory) throws IOException {
        try {
            return SessionText.of(memory);
        } catch (UserError e) {
            Failure failure = Failure.of(e);
            return "The project memory (repomem) was not read. " + failure.problem() + ". " + failure.hint();
        }
    }
}
