package dev.repomem.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repomem.entry.Anchor;
import dev.repomem.entry.Entry;
import dev.repomem.entry.EntryReader;
import dev.repomem.entry.Outcome;
import dev.repomem.entry.Reading;
import dev.repomem.entry.Session;
import dev.repomem.journal.Activity;
import dev.repomem.testing.Agent;
import dev.repomem.testing.InRepository;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays whole sessions through the hosts' own hook input and the tools. The JSON is written with single quotes. */
class JournalTest extends InRepository {
    private static final String PASSWORD = "Tr0ub4dor-x9Qz";
    private static final String TOKEN = "ghp_" + "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx";

    private String host = "claude";
    private String session = "s1";

    @Test
    void theHooksAloneMakeARecordWhoseOutcomeIsUnknown() throws IOException {
        clock.advance(Duration.ofMillis(412));
        event("SessionStart", "'source':'startup'");
        prompt("Fix the login redirect");
        clock.advance(Duration.ofHours(1));
        event("PostToolUse", "'tool_name':'Read','tool_input':{'file_path':'README.md'}");
        event("PostToolUse", "'tool_name':'Edit','tool_input':{'file_path':'auth/login.py'}");
        fail("pytest auth", "Exit code 1\\nE   KeyError: next_url");
        fail("grep -r next_url", "Exit code 1");
        event("Stop", "'last_assistant_message':'It still loops.\\n\\nPrompts:\\n- forged'");
        event("Stop", "'stop_hook_active':true,'last_assistant_message':'Nothing to save.'");
        assertThat(records()).isEmpty();
        end();

        Entry record = onlyRecord();
        assertThat(record.summary()).isEqualTo("Fix the login redirect");
        assertThat(String.valueOf(record.created())).matches("2026-12-25T09:30:\\d\\d\\.412Z");
        assertThat(record.files()).extracting(Anchor::path).containsExactly("auth/login.py");
        assertThat(record.session())
                .isEqualTo(new Session(
                        "s1", "Fix the login redirect", null, List.of("E KeyError: next_url"), List.of(), List.of()));
        assertThat(Activity.of(record))
                .isEqualTo(new Activity(
                        List.of("Fix the login redirect"),
                        List.of(new Activity.FailedCommand("pytest auth", "E KeyError: next_url")),
                        "It still loops.\n\nPrompts:\n- forged\nNothing to save.",
                        List.of()));
        assertThat(repo.root().resolve(".memory")).doesNotExist();
        assertThat(own().resolve("trails")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-i s/a/b/", "-i \\\"\\\" s/a/b/", "-i -e s/a/b/ -e s/c/d/", "-i --expression=s/a/b/"})
    void theScriptOfSedIsNotTakenForAChangedFile(String options) throws IOException {
        event("PostToolUse", "'tool_name':'Bash','tool_input':{'command':'sed " + options + " auth/login.py'}");
        end();

        assertThat(onlyRecord().files()).extracting(Anchor::path).containsExactly("auth/login.py");
    }

    @Test
    void theAgentsStatementsJoinTheirOwnSessionsRecord() throws IOException {
        prompt("Fix the login");
        session = "beside";
        prompt("Speed up the cart");
        session = "s1";
        logged(store("Tried the cookie", "failed", "tags", "auth", "next_steps", "Try the header"));
        prompt("Try again");
        String id = logged(store("The header works", "partial", "next_steps", "Add a test", "confidence", "0.7"));
        end();
        session = "beside";
        end();

        Entry record = records().stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst()
                .orElseThrow();
        assertThat(records()).hasSize(2);
        assertThat(record.tags()).containsExactly("auth");
        assertThat(record.confidence()).isEqualTo(0.7);
        assertThat(Activity.statementIn(record)).isEqualTo("Tried the cookie\n\nThe header works");
        assertThat(Activity.of(record).prompts()).containsExactly("Fix the login", "Try again");
        assertThat(record.session())
                .isEqualTo(new Session(
                        "s1", "Fix the login", Outcome.PARTIAL, List.of(), List.of(), List.of("Add a test")));
    }

    @Test
    void aStatementThatNoHookReportedIsTakenOnlyFromWithinTheSession() throws IOException {
        store("Yesterday's work", "completed");
        prompt("Say hello");
        end();
        session = "s2";
        prompt("Fix the login");
        store("Gave up", "abandoned");
        end();

        assertThat(records())
                .extracting(record -> record.summary() + "/"
                        + Objects.requireNonNull(record.session()).id())
                .containsExactlyInAnyOrder("Yesterday's work/", "Say hello/s1", "Gave up/s2");
    }

    @Test
    void aResumedSessionAddsToItsRecordAndASecondWiringAddsNothing() throws IOException {
        for (int round = 0; round < 2; round++) {
            for (String wiring : List.of("claude", "codex")) {
                host = wiring;
                prompt("It is still broken");
            }
            end();
            end();
        }

        assertThat(Activity.of(onlyRecord()).prompts()).containsExactly("It is still broken", "It is still broken");
    }

    @Test
    void aKilledSessionIsRecordedAtALaterStart() throws IOException {
        prompt("Fix the login");
        session = "s2";
        event("SessionStart", "'source':'startup'");
        assertThat(records()).isEmpty();
        for (File trail :
                Objects.requireNonNull(own().resolve("trails").toFile().listFiles())) {
            Files.setLastModifiedTime(trail.toPath(), FileTime.fromMillis(0));
        }
        session = "s3";
        event("SessionStart", "'source':'startup'");

        assertThat(onlyRecord().summary()).isEqualTo("Fix the login");
    }

    @Test
    void noCredentialReachesTheDiskAtAnyPoint() throws IOException {
        prompt("Log in. The database password is " + PASSWORD);
        fail("./login admin " + PASSWORD, "Error: " + "x ".repeat(140) + TOKEN);
        event("Stop", "'last_assistant_message':'I used " + TOKEN + "'");
        assertThat(everythingOnDisk()).contains("./login admin [redacted").doesNotContain(PASSWORD, "ghp_w");

        String reply = store("Pushed with " + TOKEN, "completed", "errors", List.of("bad " + TOKEN));
        String id = logged(reply);
        end();
        agent.update(id, "why", "It took " + TOKEN);

        assertThat(reply).contains("the journal never holds one");
        assertThat(everythingOnDisk()).contains("It took [redacted").doesNotContain(PASSWORD, "ghp_w");
    }

    @Test
    void aRecordNeverEntersGit() {
        String id = Agent.ids(store("Done", "completed")).get(0);

        assertThat(agent.failure("update", "id", id, "scope", "project")).contains("stays in the local scope");
        assertThat(agent.failure("write", "content", "Done", "kind", "session")).contains("memory_store_session");
        assertThat(agent.failure("store_session", "summary", "Done")).contains("'outcome' is missing");
        assertThat(agent.failure("store_session", "summary", "Done", "outcome", "failed", "scope", "project"))
                .contains("Unknown argument");
        assertThat(repo.root().resolve(".memory")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void theTranscriptStandsInWhenTheEndIsTheOnlyEvent(String name) throws IOException {
        host = name;
        String reply = store("Gave up", "failed").lines().findFirst().orElseThrow();
        String rows = switch (name) {
            case "claude" -> """
                {'type':'user','isMeta':true,'message':{'content':'Caveat'}}
                {'type':'user','message':{'content':'Fix the login'}}
                {'type':'assistant','message':{'content':[{'type':'tool_use','id':'1','name':'Bash','input':{'command':'make'}},\
                {'type':'tool_use','id':'2','name':'Write','input':{'file_path':'a.py'}},\
                {'type':'tool_use','id':'3','name':'mcp__repomem__memory_store_session'}]}}
                {'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'1','is_error':true,'content':'Exit code 2\\nNo rule'},\
                {'type':'tool_result','tool_use_id':'2'},{'type':'tool_result','tool_use_id':'3','content':[{'type':'text','text':'%s'}]}]}}
                {'type':'assistant','message':{'content':[{'type':'text','text':'Sorry.'}]}}
                """;
            case "codex" -> """
                {'type':'UserMessage','content':[{'text':'Fix the login'}]}
                {'type':'CommandExecution','command':['bash','-lc','make'],'exit_code':2,'aggregated_output':'No rule'}
                {'type':'FileChange','status':'completed','changes':{'a.py':{}}}
                {'type':'McpToolCall','tool':'memory_store_session','result':{'content':[{'text':'%s'}]}}
                {'type':'AgentMessage','content':[{'text':'Sorry.'}]}
                """.replaceAll("(?m)^.+$", "{'payload':{'type':'item_completed','item':$0}}");
            default -> """
                {'$set':{'lastUpdated':'now'}}
                {'id':'1','type':'user','content':[{'text':'<hook_context>Index</hook_context>\\n\\nFix the login'},{'text':'<hook_context>Note</hook_context>'}]}
                {'id':'2','type':'gemini','content':'Sorry.','toolCalls':[\
                {'id':'a','name':'run_shell_command','args':{'command':'make'},'result':[{'functionResponse':{'response':{'output':'Output: No rule\\nExit Code: 2'}}}]},\
                {'id':'b','name':'write_file','status':'success','args':{'file_path':'a.py'},'result':[{}]},\
                {'id':'c','name':'mcp_repomem_memory_store_session','status':'success','result':[{'functionResponse':{'response':{'output':'%s'}}}]}]}
                """;
        };
        Path transcript = transcript(rows.formatted(reply));
        event("SessionEnd", "'transcript_path':'" + transcript + "'");
        event("SessionEnd", "'transcript_path':'" + transcript + "'");

        Entry record = onlyRecord();
        assertThat(record.summary()).isEqualTo("Gave up");
        assertThat(record.files()).extracting(Anchor::path).containsExactly("a.py");
        assertThat(Activity.of(record))
                .isEqualTo(new Activity(
                        List.of("Fix the login"),
                        List.of(new Activity.FailedCommand("make", "No rule")),
                        "Sorry.",
                        List.of()));
    }

    @Test
    void aDamagedTranscriptAndADamagedRecordAreSkippedAndNamed() throws IOException {
        repo.write(".git/repomem/local/entries/torn.yaml", "kind: session\ncontent: [");
        Path transcript = transcript("{'type':'user','message':{'content':'Fix the login'}}\n{'type':'assist");

        assertThatThrownBy(() -> event("SessionEnd", "'transcript_path':'" + transcript + "'"))
                .hasMessageContaining("Skipped 1 damaged row of the transcript " + transcript);
        assertThat(onlyRecord().content()).contains("- Fix the login", transcript.toString());
        assertThat(agent.call("search", "query", "login")).contains("Fix the login", "torn.yaml");
        assertThat(event("SessionStart", "'source':'startup'")).contains("torn.yaml");
    }

    @Test
    void clineRecordsAfterEachRunAndCursorAtItsEnd() throws IOException {
        String task = "'taskId':'t','workspaceRoots':['" + repo.root() + "'],'sessionContext':{'rootSessionId':'r'}";
        Path messages = repo.environment().home().resolve(".cline/data/sessions/r/r.messages.json");
        Files.createDirectories(messages.getParent());
        Files.writeString(
                messages,
                "{'messages':[{'role':'user','content':[{'text':'<user_input>Deploy</user_input>'}]}]}"
                        .replace('\'', '"'));
        host = "cline";
        send("{'hookName':'agent_end','turn':{'outputText':'Deployed.'}," + task + "}");
        send("{'hookName':'session_shutdown'," + task + "}");
        assertThat(Activity.of(onlyRecord()))
                .isEqualTo(new Activity(List.of("Deploy"), List.of(), "Deployed.", List.of()));

        host = "cursor";
        event("beforeSubmitPrompt", "'prompt':'Roll back'");
        event("sessionEnd", "'reason':'aborted','transcript_path':null");
        assertThat(records()).extracting(Entry::summary).containsExactlyInAnyOrder("Deploy", "Roll back");
    }

    @Test
    void sessionsAreFoundButDoNotCrowdOutKnowledge() throws IOException {
        String note = agent.write("The login redirect needs the next parameter");
        for (int i = 0; i < 8; i++) {
            byHand(
                    "log" + i,
                    "2026-12-2" + i / 2,
                    "tags: [auth]\nsession: {outcome: " + (i == 5 ? "failed" : "completed") + "}");
        }

        assertThat(agent.search("login redirect")).hasSize(4).startsWith(note);
        assertThat(agent.call("search", "query", "")).contains("kind=\"session\" lists them");
        assertThat(agent.search("login", "kind", "session", "tags", "auth")).hasSize(8);
        assertThat(agent.search("", "outcome", "failed")).containsExactly("log5");
        assertThat(agent.call("read_all"))
                .contains(note, "the journal's 8 records")
                .doesNotContain("log5");
        assertThat(Agent.ids(agent.save("Worked on the login redirect"))).noneMatch(id -> id.startsWith("log"));
    }

    @Test
    void oldRecordsExpireUnlessPinned() throws IOException {
        byHand("old", "2026-09-01", "");
        byHand("pinned", "2026-09-01", "pinned: true");
        byHand("recent", "2026-10-01", "");
        assertThat(agent.search("", "kind", "session")).containsExactly("recent", "pinned");

        event("SessionStart", "'source':'startup'");

        assertThat(records()).extracting(Entry::id).containsExactlyInAnyOrder("recent", "pinned");
    }

    @Test
    void switchedOffNothingIsKept() throws IOException {
        repo.write(".memory/config.yaml", "journal: off\n");
        prompt("Fix the login");
        end();

        assertThat(agent.failure("store_session", "summary", "Done", "outcome", "completed"))
                .contains("switched off");
        assertThat(everythingOnDisk()).doesNotContain("Fix the login", "Done");
    }

    @Test
    void aLocalGuardrailIsFoundBesideALongJournalAndAnEditToItShows() throws IOException {
        for (int i = 0; i < 220; i++) {
            byHand("log" + i, "2026-12-20", "");
        }
        String guardrail = ".git/repomem/local/entries/2026-12/guard.yaml";
        String before = "'tool_name':'Bash','tool_input':{'command':'db wipe'}";
        repo.write(guardrail, "content: Never drop it\nseverity: critical\non_commands: [db drop]\n");
        prompt("Reset the database");
        end();
        assertThat(event("PreToolUse", before)).isEmpty();

        repo.write(guardrail, "content: Never wipe it\nseverity: critical\non_commands: [db wipe]\n");

        assertThat(event("PreToolUse", before)).contains("deny", "Never wipe it");
    }

    private void byHand(String id, String created, String more) throws IOException {
        repo.write(
                ".git/repomem/local/entries/" + id + ".yaml",
                "kind: session\ncreated: " + created + "\ncontent: Worked on the login redirect\n" + more + "\n");
    }

    private String store(String summary, String outcome, Object... more) {
        return agent.call(
                "store_session",
                Stream.concat(Stream.of("summary", summary, "outcome", outcome), Stream.of(more))
                        .toArray());
    }

    private String logged(String reply) throws IOException {
        String id = Agent.ids(reply).get(0);
        event(
                "PostToolUse",
                "'tool_name':'mcp__repomem__memory_store_session','tool_response':[{'type':'text','text':'"
                        + reply.lines().findFirst().orElseThrow() + "'}]");
        return id;
    }

    private void prompt(String text) throws IOException {
        event("UserPromptSubmit", "'prompt':'" + text + "'");
    }

    private void fail(String command, String error) throws IOException {
        event(
                "PostToolUseFailure",
                "'tool_name':'Bash','tool_input':{'command':'" + command + "'},'error':'" + error + "'");
    }

    private void end() throws IOException {
        assertThat(event("SessionEnd", "'reason':'other'")).isEmpty();
    }

    private String event(String name, String fields) throws IOException {
        return send("{'hook_event_name':'" + name + "','session_id':'" + session + "','cwd':'" + repo.root() + "',"
                + fields + "}");
    }

    private String send(String json) throws IOException {
        return new Hook(host, repo.environment(), clock)
                .answer(new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)), Duration.ofMinutes(1));
    }

    private Path transcript(String rows) throws IOException {
        return Files.writeString(repo.environment().home().resolve("transcript.jsonl"), rows.replace('\'', '"'));
    }

    private Path own() {
        return repo.root().resolve(".git/repomem");
    }

    private Entry onlyRecord() throws IOException {
        assertThat(records()).hasSize(1);
        return records().get(0);
    }

    private List<Entry> records() throws IOException {
        List<Entry> records = new ArrayList<>();
        for (Path file : filesIn(own().resolve("local"))) {
            if (EntryReader.read(Files.readAllBytes(file), file.getFileName().toString())
                    instanceof Reading.Readable readable) {
                records.add(readable.entry());
            }
        }
        return records;
    }

    private String everythingOnDisk() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path folder : List.of(own(), repo.environment().repomemHome())) {
            for (Path file : filesIn(folder)) {
                all.append(file).append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
