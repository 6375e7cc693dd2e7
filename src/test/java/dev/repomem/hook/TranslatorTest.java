package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.repomem.recall.Moment.AfterCommand;
import dev.repomem.recall.Moment.AfterFiles;
import dev.repomem.recall.Moment.BeforeCommand;
import dev.repomem.recall.Moment.BeforeEdit;
import dev.repomem.recall.Moment.Cause;
import dev.repomem.recall.Moment.Event;
import dev.repomem.recall.Moment.Prompt;
import dev.repomem.recall.Moment.Result;
import dev.repomem.recall.Moment.Saved;
import dev.repomem.recall.Moment.Start;
import dev.repomem.recall.Moment.TurnEnd;
import dev.repomem.recall.Response;
import dev.repomem.system.Environment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inputs have the shapes that the hosts send, written without most of their quotes. */
class TranslatorTest {
    private static final JsonMapper LOOSE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    @TempDir
    Path shop;

    private String host = "";

    @Test
    void claudeCode() throws IOException {
        host = "claude";
        assertThat(events("SessionStart", "source:'compact'")).containsExactly(new Start(Cause.COMPACTED));
        assertThat(events("SubagentStart", "agent_id:'a1'")).containsExactly(new Start(Cause.SUBAGENT));
        assertThat(events("UserPromptSubmit", "prompt:' Why? '")).containsExactly(new Prompt("Why?"));
        assertThat(events("PreToolUse", "tool_name:'Bash', tool_input:{command:'make'}"))
                .containsExactly(new BeforeCommand("make"));
        assertThat(events("PreToolUse", "tool_name:'NotebookEdit', tool_input:{notebook_path:'a.ipynb'}"))
                .containsExactly(new BeforeEdit(files("a.ipynb")));
        assertThat(events("PreToolUse", "tool_name:'Read', tool_input:{file_path:'a'}"))
                .isEmpty();
        assertThat(events("PostToolUse", "tool_name:'Read', tool_input:{file_path:'a'}"))
                .containsExactly(new AfterFiles(files("a")));
        assertThat(events("PostToolUse", "tool_name:'Bash', tool_input:{command:'make'}, tool_response:{stdout:'ok'}"))
                .containsExactly(new AfterCommand("make", Result.SUCCEEDED, "ok"));
        String failure = "tool_name:'Bash', tool_input:{command:'make'}, error:'No rule', is_interrupt:";
        assertThat(events("PostToolUseFailure", failure + false))
                .containsExactly(new AfterCommand("make", Result.FAILED, "No rule"));
        assertThat(events("PostToolUseFailure", failure + true)).isEmpty();
        assertThat(events("PostToolUse", "tool_name:'mcp__plugin_repomem_repomem__memory_write'"))
                .containsExactly(new Saved());
        assertThat(events("Stop", "stop_hook_active:true")).containsExactly(new TurnEnd(true));
    }

    @Test
    void codexEditsByPatchAndReadsByShell() throws IOException {
        host = "codex";
        Files.writeString(shop.resolve("cart.py"), "");
        String patch = "*** Begin Patch\\n*** Update File: a b.py\\n*** Move to: c.py\\n+x\\n*** End Patch";
        String read = "cd . && sed -n 1,9p cart.py missing.py";

        assertThat(events("PreToolUse", "tool_name:'apply_patch', tool_input:{command:'" + patch + "'}"))
                .containsExactly(new BeforeEdit(files("a b.py", "c.py")));
        assertThat(events("PreToolUse", "tool_name:'Bash', tool_input:{command:'apply_patch <<E\\n" + patch + "'}"))
                .contains(new BeforeEdit(files("a b.py", "c.py")));
        assertThat(events("PostToolUse", "tool_name:'Bash', tool_input:{command:'" + read + "'}, tool_response:'x'"))
                .containsExactly(new AfterCommand(read, Result.UNKNOWN, "x"), new AfterFiles(files("cart.py")));
    }

    @Test
    void geminiWrapsPromptsAndOutput() throws IOException {
        host = "gemini";
        String ran = "tool_name:'run_shell_command', tool_input:{command:'make'}, tool_response:{llmContent:"
                + "'<untrusted_context>\\nOutput: Text%s\\nProcess Group PGID: 9\\n</untrusted_context>'}";

        assertThat(events("BeforeAgent", "prompt:'<hook_context>The index</hook_context>\\n\\nWhy?'"))
                .containsExactly(new Prompt("Why?"));
        assertThat(events("BeforeTool", "tool_name:'replace', tool_input:{file_path:'a'}"))
                .containsExactly(new BeforeEdit(files("a")));
        assertThat(events("AfterTool", ran.formatted("")))
                .containsExactly(new AfterCommand("make", Result.SUCCEEDED, "Text"));
        assertThat(events("AfterTool", ran.formatted("\\nExit Code: 2")))
                .containsExactly(new AfterCommand("make", Result.FAILED, "Text"));
        assertThat(events("AfterTool", "tool_name:'mcp_repomem_memory_write', tool_response:{error:{message:'No'}}"))
                .isEmpty();
        assertThat(events("PreCompress", "trigger:'auto'")).isEmpty();
        assertThat(events("AfterAgent", "stop_hook_active:false")).containsExactly(new TurnEnd(false));
    }

    @Test
    void clinesExtensionAndPluginSpeakAtAStartButItsProgramsFilesDoNot() throws IOException {
        host = "cline";
        String prompt = "userPromptSubmit:{prompt:'<user_input mode=\"act\">Why?</user_input>'}";

        assertThat(events("TaskStart", "taskStart:{}")).containsExactly(new Start(Cause.RUN));
        assertThat(events("plugin_start", prompt)).containsExactly(new Start(Cause.NEW), new Prompt("Why?"));
        assertThat(events("UserPromptSubmit", prompt)).containsExactly(new TurnEnd(false), new Prompt("Why?"));
        assertThat(events("agent_start", "taskStart:{}")).isEmpty();
        assertThat(events("prompt_submit", prompt)).isEmpty();
    }

    @Test
    void clineEncodesListsAsTextAndItsPluginTakesOverTheGuardrails() throws IOException {
        host = "cline";
        String call = "toolName:'run_commands', parameters:{commands:'[\"make\",\"ls\"]'}";
        String results = "'[{\"query\":\"make\",\"error\":\"No rule\",\"success\":false},"
                + "{\"query\":\"ls\",\"result\":\"a\",\"success\":true}]'";

        assertThat(events("tool_result", "postToolUse:{" + call + ", success:true, result:" + results + "}"))
                .containsExactly(
                        new AfterCommand("make", Result.FAILED, "No rule"),
                        new AfterCommand("ls", Result.SUCCEEDED, "a"));
        assertThat(events("PreToolUse", "preToolUse:{toolName:'write_to_file', parameters:{path:'a'}}"))
                .containsExactly(new BeforeEdit(files("a")));
        assertThat(events("tool_call", "preToolUse:{" + call + "}"))
                .containsExactly(new BeforeCommand("make"), new BeforeCommand("ls"));

        Files.createFile(Files.createDirectories(shop.resolve(".cline/plugins")).resolve("repomem.js"));
        assertThat(events("tool_call", "preToolUse:{" + call + "}")).isEmpty();
        assertThat(events("plugin_tool", "preToolUse:{" + call + "}")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"cursor", "claude"})
    void cursorIsUnderstoodThroughItsOwnSettingsAndClaudeCodes(String settings) throws IOException {
        host = settings;
        assertThat(events("beforeShellExecution", "command:'make'")).containsExactly(new BeforeCommand("make"));
        assertThat(
                        events(
                                "postToolUse",
                                "tool_name:'Shell', tool_input:{command:'make'}, tool_output:'{\"exitCode\":2,\"stderr\":\"No\"}'"))
                .containsExactly(new AfterCommand("make", Result.FAILED, "No"));
        assertThat(events("stop", "status:'completed', loop_count:1")).containsExactly(new TurnEnd(true));
        assertThat(events("stop", "status:'aborted', loop_count:0")).isEmpty();
        assertThat(translator("sessionStart", "workspace_roots:['/shop']").folder())
                .isEqualTo("/shop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            claude | PreToolUse         | inject | {hookSpecificOutput:{hookEventName:'PreToolUse',additionalContext:'T'}}
            codex  | PreToolUse         | deny   | {hookSpecificOutput:{hookEventName:'PreToolUse',permissionDecision:'deny',permissionDecisionReason:'T'}}
            codex  | Stop               | remind | {decision:'block',reason:'T'}
            gemini | BeforeAgent        | inject | {hookSpecificOutput:{hookEventName:'BeforeAgent',additionalContext:'T'}}
            gemini | BeforeTool         | deny   | {decision:'deny',reason:'T'}
            gemini | AfterAgent         | remind | {decision:'block',reason:'T'}
            cline  | PostToolUse        | inject | {cancel:false,contextModification:'T',errorMessage:''}
            cline  | PreToolUse         | deny   | {cancel:true,contextModification:'',errorMessage:'T'}
            cursor | beforeSubmitPrompt | inject | {continue:true,additional_context:'T'}
            cursor | preToolUse         | deny   | {permission:'deny',user_message:'T',agent_message:'T'}
            cursor | stop               | remind | {followup_message:'T'}
            """)
    void eachAnswerHasItsHostsKeysAndNoOther(String name, String event, String kind, String expected)
            throws IOException {
        host = name;
        Response response = Map.<String, Response>of(
                        "inject", new Response.Inject("T"),
                        "deny", new Response.Deny("T"),
                        "remind", new Response.Remind("T"))
                .get(kind);

        assertThat(new JsonMapper().readTree(translator(event, "x:1").answer(response)))
                .isEqualTo(LOOSE.readTree(expected));
    }

    @Test
    void cursorGetsNoTextWhereItExpectsAPermission() throws IOException {
        host = "cursor";
        assertThat(translator("beforeShellExecution", "command:'make'").answer(new Response.Inject("T")))
                .isEmpty();
    }

    @Test
    void textIsCutToWhatEveryHostTakesWholeAndNeverInsideACharacter() throws IOException {
        for (String text : List.of("😀".repeat(3_000), "x" + "é\"\n".repeat(4_000))) {
            JsonNode cut = new JsonMapper().readTree(Answers.quoted(text));

            assertThat(cut.textValue().getBytes(UTF_8).length).isBetween(9_000, 10_000);
            assertThat(text)
                    .startsWith(cut.textValue().substring(0, cut.textValue().lastIndexOf("\n(Cut")));
        }
    }

    private List<Event> events(String event, String fields) throws IOException {
        Environment there =
                new Environment(shop, Map.of("HOME", shop.resolve("home").toString()));
        return Events.withFilesRead(translator(event, fields).events(there), there);
    }

    private Translator translator(String event, String fields) throws IOException {
        String key = host.equals("cline") ? "hookName" : "hook_event_name";
        byte[] json = LOOSE.readTree("{" + key + ":'" + event + "', " + fields + "}")
                .toString()
                .getBytes(UTF_8);
        return Hook.translator(host, Input.read(new ByteArrayInputStream(json)));
    }

    private List<Path> files(String... names) {
        return Stream.of(names).map(shop::resolve).toList();
    }
}
