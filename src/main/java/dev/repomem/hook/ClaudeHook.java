package dev.repomem.hook;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.repomem.memory.Failure;
import dev.repomem.memory.Memory;
import dev.repomem.memory.Places;
import dev.repomem.recall.SessionText;
import dev.repomem.system.Environment;
import dev.repomem.system.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Answers Claude Code's events: a session or a subagent starts with the session-start text. */
public final class ClaudeHook {
    private static final String EVENT = "hook_event_name";
    private static final String FOLDER = "cwd";
    private static final Set<String> STARTS = Set.of("SessionStart", "SubagentStart");

    private ClaudeHook() {}

    /** Reads one event, and prints the answer if there is one. */
    public static void run(InputStream in, PrintStream out, Environment environment, Clock clock) throws IOException {
        Map<String, String> input = read(in);
        String event = input.getOrDefault(EVENT, "");
        if (!STARTS.contains(event)) {
            return;
        }
        Environment there = environment.in(environment.resolve(input.getOrDefault(FOLDER, ".")));
        try (Memory memory = new Memory(new Places(there).here(), there, clock)) {
            String text = memory.settings().hooksDisabled() ? "" : textOf(memory);
            if (!text.isEmpty()) {
                StringBuilder answer = new StringBuilder("{\"hookSpecificOutput\":{\"hookEventName\":\"")
                        .append(event)
                        .append("\",\"additionalContext\":\"");
                JsonStringEncoder.getInstance().quoteAsString(text, answer);
                out.println(answer.append("\"}}"));
                out.flush();
            }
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

    private static Map<String, String> read(InputStream in) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(in)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return fields;
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && (name.equals(EVENT) || name.equals(FOLDER))) {
                    fields.put(name, parser.getText());
                }
                parser.skipChildren();
            }
        } catch (JacksonException e) {
            throw new UserError("The hook's input is not valid JSON")
                    .withHint("This command is for an agent's host to run; `repomem context` prints the same text.");
        }
        return fields;
    }
}
