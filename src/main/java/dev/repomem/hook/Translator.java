package dev.repomem.hook;

import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.util.List;

/** One event as a host words it. The defaults read the fields that Claude Code, Codex and Gemini have in common. */
abstract class Translator {
    final Input input;

    Translator(Input input) {
        this.input = input;
    }

    /** Returns what is happening, which is nothing for an event or a tool that memory has no part in. */
    abstract List<Event> events(Environment there);

    /** Returns the host's form of a response, or nothing if it has none. */
    abstract String answer(Response response);

    String name() {
        return input.text("hook_event_name");
    }

    String folder() {
        return input.text("cwd");
    }

    String session() {
        return input.text("session_id", "conversation_id");
    }

    String agent() {
        return input.text("agent_id");
    }

    /** Tells whether the host drops text that is injected before a tool. */
    boolean warnsAfterwards() {
        return false;
    }

    final String firstOf(String list) {
        List<Input> items = input.get(list).items();
        return items.isEmpty() ? "" : items.get(0).text();
    }
}
