package dev.repomem.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Writes session records by hand, and sends Claude Code's hook input. */
abstract class WithJournal extends InRepository {
    static final String CALL = "self-audit";

    private int records;
    private int sessions;

    /** Takes the YAML of further fields, and of those of {@code session}, each on one line. Returns the id. */
    final String record(String fields, String session) throws IOException {
        String id = "record" + ++records;
        repo.write(
                pathOf(id),
                "{kind: session, created: %s, content: Work of %s, %s session: {%s}}\n"
                        .formatted(clock.instant(), id, fields.isEmpty() ? "" : fields + ",", session));
        return id;
    }

    final String failure(String tag, String error) throws IOException {
        return record("tags: [" + tag + "]", "outcome: failed, errors: [\"" + error + "\"]");
    }

    static String pathOf(String id) {
        return ".git/repomem/local/entries/" + id + ".yaml";
    }

    final String patterns(Object... arguments) {
        return agent.call("check_patterns", arguments);
    }

    final String newSession() throws IOException {
        sessions++;
        return hook("SessionStart", "source", "startup");
    }

    final String prompt(String text) throws IOException {
        return hook("UserPromptSubmit", "prompt", text);
    }

    final String hook(String event, String key, String value) throws IOException {
        return hook(event, Map.of(key, value));
    }

    final String hook(String event, Map<String, Object> fields) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, Object> input = new HashMap<>(fields);
        input.putAll(Map.of(
                "hook_event_name",
                event,
                "session_id",
                "s" + sessions,
                "cwd",
                repo.root().toString()));
        Shell.Outcome outcome =
                shell().withInput(json.writeValueAsString(input)).run("hook", "claude");
        assertThat(outcome.err()).isEmpty();
        return json.readTree(outcome.out())
                .at("/hookSpecificOutput/additionalContext")
                .asText();
    }
}
