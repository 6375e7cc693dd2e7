package dev.repomem.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repomem.system.UserError;
import dev.repomem.testing.InRepository;
import dev.repomem.testing.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest extends InRepository {
    private static final String GUARDRAIL =
            "content: Never reset\nkind: guardrail\nseverity: critical\non_commands: [make reset]\n";

    private Shell.Outcome hook(String input) {
        return hook("claude", input);
    }

    private Shell.Outcome hook(String host, String input) {
        return new Shell(sandbox.environment(sandbox.home()), clock)
                .withInput(input)
                .run("hook", host);
    }

    private static String event(String name, String source, Path folder) {
        return "{\"extra\":{\"cwd\":[1]},\"cwd\":\"%s\",\"hook_event_name\":\"%s\",\"source\":\"%s\"}"
                .formatted(folder, name, source);
    }

    @ParameterizedTest
    @CsvSource({
        "SessionStart, startup",
        "SessionStart, resume",
        "SessionStart, clear",
        "SessionStart, compact",
        "SubagentStart, none"
    })
    void aStartInjectsTheIndexOfTheEventsFolder(String name, String source) throws IOException {
        String id = agent.write("Say \"please\" to C:\\tools", "tags", "manners");
        Path subfolder = Files.createDirectories(repo.root().resolve("src"));

        JsonNode answer =
                new ObjectMapper().readTree(hook(event(name, source, subfolder)).out());

        assertThat(answer.size()).isEqualTo(1);
        assertThat(answer.at("/hookSpecificOutput/hookEventName").textValue()).isEqualTo(name);
        assertThat(answer.at("/hookSpecificOutput/additionalContext").textValue())
                .isEqualTo(shell().ok("context"))
                .contains("- [→ " + id + "] Say \"please\" to C:\\tools [manners]", "manners (1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "null",
                "\0",
                "{\"hook_event_name\":7}",
                "{\"hook_event_name\":\"Stop\"}",
                "{\"hook_event_name\":\"SessionStart\"}",
                "{\"hook_event_name\":\"SessionStart\",\"cwd\":\"/no/such\"}",
                "{\"hook_event_name\":\"SessionStart\",\"cwd\":\"\\u0000\"}"
            })
    void withoutARepositoryOrAUsableEventItSaysNothingAndSucceeds(String input) {
        Shell.Outcome outcome = hook(input);

        assertThat(outcome.code()).isZero();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).doesNotContain("bug");
    }

    @Test
    void clinesExtensionGetsTheIndexOnceATaskAndItsRetryInALaterRunGoesThrough() throws IOException {
        repo.entry("guard", GUARDRAIL);
        String event = "{\"taskId\":\"t1\",\"workspaceRoots\":[\"" + repo.root() + "\"],\"hookName\":";
        String start = event + "\"TaskStart\"}";
        String call = event + """
                "PreToolUse","preToolUse":{"toolName":"execute_command","parameters":{"command":"make reset"}}}""";

        assertThat(hook("cline", start).out()).contains("Never reset", "Pass project=");
        assertThat(hook("cline", call).out()).contains("\"cancel\":true", "Never reset");
        assertThat(hook("cline", start).out()).isEmpty();
        assertThat(hook("cline", call).out()).isEmpty();
    }

    @Test
    void cursorRunningItsOwnHooksAndClaudeCodesIsToldEverythingOnce() throws IOException {
        repo.entry("guard", GUARDRAIL);
        String event = "{\"conversation_id\":\"c1\",\"workspace_roots\":[\"" + repo.root() + "\"],\"hook_event_name\":";
        String start = event + "\"sessionStart\"}";
        String shell = event + "\"beforeShellExecution\",\"command\":\"make reset\"}";
        String tool = event + "\"preToolUse\",\"tool_name\":\"Shell\",\"tool_input\":{\"command\":\"make reset\"}}";

        assertThat(hook("cursor", start).out()).contains("Never reset");
        assertThat(hook("claude", start).out()).isEmpty();
        assertThat(hook("claude", tool).out()).contains("\"permission\":\"deny\"");
        assertThat(hook("cursor", shell).out() + hook("claude", tool).out()).isEmpty();
    }

    @Test
    void itWorksWithoutGit() throws IOException {
        repo.entry("note", "content: Still shown\nfiles: [README.md]\n");
        sandbox.set("PATH", sandbox.home().toString());

        assertThat(hook(event("SessionStart", "startup", repo.root())).out()).contains("Still shown");
    }

    @Test
    void anEmptyMemorySaysHowToSaveAndANewerFormatSaysToUpgrade() throws IOException {
        assertThat(hook(event("SessionStart", "startup", repo.root())).out())
                .contains("Nothing is saved", "memory_write");
        repo.write(".memory/config.yaml", "format: 2\n");
        assertThat(hook(event("SessionStart", "startup", repo.root())).out()).contains("Upgrade repomem");
    }

    @Test
    void aFileThatTheShellPrintsBringsItsEntries() throws IOException {
        repo.write("strings.csv", "hello\n");
        repo.entry("csv", "content: Generate after editing\nfiles: [strings.csv]\n");

        assertThat(hook("""
                {"hook_event_name": "PostToolUse", "cwd": "%s", "tool_name": "Bash",
                 "tool_input": {"command": "cat strings.csv"}}""".formatted(repo.root())).out()).contains("Generate after editing");
    }

    @Test
    void geminisFolderArgumentCountsForAGuardedPath() throws IOException {
        repo.entry("frozen", "content: Frozen\nseverity: critical\non_paths: [\"it's/db/\"]\n");

        assertThat(hook("gemini", """
                {"hook_event_name": "BeforeTool", "cwd": "%s", "tool_name": "run_shell_command",
                 "tool_input": {"command": "rm db/V1.sql", "dir_path": "it's"}}""".formatted(repo.root())).out()).contains("deny");
    }

    @Test
    void aPersonCanSwitchItOff() {
        sandbox.set("REPOMEM_DISABLE", "1");

        assertThat(hook(event("SessionStart", "startup", repo.root())).out()).isEmpty();
    }

    @Test
    void inputThatNeverEndsIsGivenUpOn() throws IOException {
        try (PipedOutputStream host = new PipedOutputStream();
                InputStream open = new PipedInputStream(host)) {
            assertThatExceptionOfType(UserError.class)
                    .isThrownBy(() -> new Hook("codex", repo.environment(), clock).answer(open, Duration.ofMillis(1)))
                    .withMessageContaining("gave up");
        }
    }

    @Test
    void anUnknownHostOrFolderBlocksNothing() {
        assertThat(shell().run("hook", "future-host").code()).isZero();
        assertThat(shell().run("-C", "missing", "hook", "claude").code()).isZero();
    }
}
