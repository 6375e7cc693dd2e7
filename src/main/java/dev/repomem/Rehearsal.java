package dev.repomem;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repomem.cli.Dispatcher;
import dev.repomem.cli.Invocation;
import dev.repomem.git.Git;
import dev.repomem.mcp.MemoryTools;
import dev.repomem.system.Environment;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Does the everyday jobs once, in a temporary folder. The launcher runs it to learn which classes they need, and keeps
 * those in an archive that later starts load faster.
 */
public final class Rehearsal {
    private static final int ENTRIES = 80;
    private static final String ANCHORS = "files: [gone.txt, {path: README.md, seen: 'v1:00000000000000000000'}]\n";
    private static final String GUARDRAIL = """
            content: Never wipe the database.
            why: It has no backup, and the password for the admin user is in the vault. Ask for a token.
            severity: critical
            on_commands: [db wipe*]
            on_paths: [db/]
            """;

    private static final String RECORD = """
            kind: session
            tags: [db]
            content: Tried
            session: {outcome: failed, errors: ["Error: no rule for target"], next_steps: [Seed]}
            """;

    /** A host's events, one a line, each without its opening. */
    private static final String EVENTS = """
            "SessionStart","source":"startup"}
            "UserPromptSubmit","prompt":"No, run the migrations first, then seed"}
            "UserPromptSubmit","prompt":"Never wipe the database? %s"}
            "PreToolUse","tool_name":"Bash","tool_input":{"command":"cd db && sudo db wipe > log"}}
            "PreToolUse","tool_name":"Edit","tool_input":{"file_path":"db/schema.sql"}}
            "SessionStart","source":"compact"}
            "PostToolUse","tool_name":"Read","tool_input":{"file_path":"README.md"}}
            "PostToolUseFailure","tool_name":"Bash","tool_input":{"command":"make"},"error":"Error: raise maximumPoolSize to 3"}
            "PostToolUseFailure","tool_name":"Bash","tool_input":{"command":"make"},"error":"Error: no rule"}
            "PostToolUse","tool_name":"Bash","tool_input":{"command":"make"},"tool_response":{"stdout":""}}
            "PostToolUse","tool_name":"Edit","tool_input":{"file_path":"README.md"}}
            "Stop","stop_hook_active":false,"last_assistant_message":"Seeded."}
            "SessionEnd","transcript_path":"README.md"}
            "UserPromptSubmit","prompt":"It is still broken"}
            "SessionEnd"}
            """.formatted("It has no backup.\\n".repeat(100));

    private static final String SESSION = """
            {"jsonrpc":"2.0","id":0,"method":"server/discover","params":{}}
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
            "capabilities":{"roots":{"listChanged":true}},"clientInfo":{"name":"rehearsal","version":"1"}}}
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"memory_write","arguments":\
            {"content":"Run the migrations first.\\nThen seed.","tags":["db"],"files":["README.md"]}}}
            {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"memory_search","arguments":\
            {"query":"migratons before maximumPoolSize","limit":5}}}
            {"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"memory_get","arguments":{"id":"note1"}}}
            {"jsonrpc":"2.0","id":6,"method":"tools/call","params":{"name":"memory_update","arguments":\
            {"id":"note1","pinned":true}}}
            {"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"memory_read_lite","arguments":{}}}
            """;

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        // Any class that the archive lacks makes a start open the jar.
        Main.chooseQuickDefaults();
        Main.invocation();
        Path folder = Files.createTempDirectory("repomem-rehearsal").toRealPath();
        try {
            rehearse(folder);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private static void rehearse(Path home) throws IOException {
        Path project = home.resolve("project");
        Map<String, String> variables = Map.of(
                "HOME", home.toString(),
                "PATH", new Environment(home, System.getenv()).variable("PATH").orElse(""),
                "GIT_CONFIG_NOSYSTEM", "1");
        Environment environment = new Environment(project, variables);
        Files.writeString(home.resolve(".gitconfig"), "[user]\nname = repomem\nemail = repomem@localhost\n");
        Git.init(project, environment);
        Files.writeString(project.resolve("README.md"), "A project to rehearse in.\n");
        Path entries = Files.createDirectories(project.resolve(".memory/entries"));
        Files.writeString(entries.resolveSibling("config.yaml"), "format: 1\n");
        for (int i = 0; i < ENTRIES; i++) {
            Files.writeString(
                    entries.resolve("note" + i + ".yaml"),
                    "tags: [db]\ncreated: 2026-01-01T00:00:00Z\n" + ANCHORS + "content: |\n  Raise maximumPoolSize to "
                            + i + ".\n");
        }
        Files.writeString(entries.resolve("guardrail.yaml"), GUARDRAIL);
        Path journal = Files.createDirectories(project.resolve(".git/repomem/local/entries"));
        Files.writeString(journal.resolve("s1.yaml"), RECORD);
        Files.writeString(journal.resolve("s2.yaml"), RECORD);
        run(environment, "", "index");
        run(environment, SESSION, "serve");
        run(environment, "", "write", "Seed after the migrations", "--tags", "db");
        run(environment, "", "search", "pool size", "--json");
        run(environment, "", "list");
        hooks(environment, "claude");
        try (MemoryTools server =
                new MemoryTools(environment, Clock.systemUTC(), MemoryTools.Roots.IGNORED, MemoryTools.Offer.ALL)) {
            server.answerHooks();
            for (String host : List.of("claude", "codex", "gemini", "cline", "cursor")) {
                hooks(environment, host);
            }
        }
    }

    /** A host that has other names for these events still loads its translator. */
    private static void hooks(Environment environment, String host) throws IOException {
        String opening = "{\"session_id\":\"" + System.nanoTime() + "\",\"cwd\":\".\",\"hook_event_name\":";
        for (String event : EVENTS.lines().toList()) {
            run(environment, opening + event, "hook", host);
        }
    }

    private static void run(Environment environment, String input, String... arguments) throws IOException {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Invocation invocation = new Invocation(
                environment,
                Clock.systemUTC(),
                environment.home(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                nowhere,
                nowhere,
                () -> false);
        if (Dispatcher.run(List.of(arguments), invocation) != 0) {
            throw new IOException("The rehearsal of `repomem " + arguments[0] + "` failed");
        }
    }
}
