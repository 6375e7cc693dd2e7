package dev.repomem.benchmark;

import dev.repomem.benchmark.Connection.Call;
import dev.repomem.entry.Entry;
import dev.repomem.system.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * This checkout's launcher and jars, laid out as {@code init} installs them. In the checkout itself, an edit made during
 * a run would set off a build.
 */
final class Repomem {
    private final Workspace workspace;
    private final String launcher;
    private final List<String> emptyJvm;

    /** The program of an empty JVM. */
    static final class Nothing {
        private Nothing() {}

        public static void main(String[] arguments) {}
    }

    private Repomem(Workspace workspace, String launcher, List<String> emptyJvm) {
        this.workspace = workspace;
        this.launcher = launcher;
        this.emptyJvm = emptyJvm;
    }

    static Repomem install(Path checkout, Workspace workspace) throws IOException {
        Workspace.progress("installing repomem");
        Path copy = workspace.scratch("repomem");
        Environment environment = workspace.sandbox().environment(checkout);
        Workspace.run(environment, List.of("cp", "-R", "bin", "target/repomem.jar", "target/lib", copy.toString()));
        Files.writeString(copy.resolve("java-home"), System.getProperty("java.home") + "\n");
        String launcher = copy.resolve("bin/repomem").toString();
        Workspace.run(environment.in(copy), List.of(launcher, "--make-cds"));

        List<String> java = Workspace.run(environment, List.of(launcher, "--print-java-command", "hook", "claude"))
                .lines()
                .toList();
        List<String> emptyJvm = new ArrayList<>(java.subList(0, java.indexOf("-cp")));
        emptyJvm.addAll(List.of("-cp", checkout.resolve("target/test-classes").toString(), Nothing.class.getName()));
        return new Repomem(workspace, launcher, emptyJvm);
    }

    static Call search(String query, int limit) {
        return new Call("memory_search", Map.of("query", query, "limit", limit));
    }

    /** Returns a server on a clone of its own that is fully indexed. Each text is embedded once, for all runs. */
    Server indexed(Tool tool, Origin origin) throws IOException {
        Server server;
        if (tool == Tool.HYBRID) {
            String name = origin.folder().getFileName() + "-embedded";
            Path embedded = workspace.kept(name, folder -> cloneInto(folder, origin));
            index(server(tool, origin, embedded));
            server = server(tool, origin, workspace.copyOf(embedded));
        } else {
            server = freshClone(tool, origin);
        }
        Workspace.run(server.environment(), List.of("git", "status"));
        index(server);
        return server;
    }

    /** Returns a server on a clone that repomem has never seen. */
    Server freshClone(Tool tool, Origin origin) throws IOException {
        Path folder = workspace.scratch(origin.folder().getFileName().toString());
        cloneInto(folder, origin);
        return server(tool, origin, folder);
    }

    /** Asks for a note in none of its words, since a model that fails to load would only make the figures better. */
    boolean searchesByMeaning() throws IOException {
        Entry entry = Entry.builder("meaning1", "The physician prescribed medication for the illness")
                .created(Instant.EPOCH)
                .build();
        Server server = indexed(Tool.HYBRID, Origin.of(workspace, "meaning", List.of(entry)));
        try (Connection connection = server.start()) {
            return connection
                    .call(search("doctor gives drugs against disease", 5))
                    .text()
                    .contains(entry.id());
        }
    }

    /** Runs the hook as Claude Code does when a session starts. */
    Answer sessionHook(Server server) throws IOException {
        Path project = server.environment().workingDirectory();
        String session = UUID.randomUUID().toString();
        byte[] event = Connection.JSON.writeValueAsBytes(Map.of(
                "hook_event_name",
                "SessionStart",
                "source",
                "startup",
                "session_id",
                session,
                "transcript_path",
                server.environment().home() + "/" + session + ".jsonl",
                "cwd",
                project.toString()));
        Answer output = Answer.of(server.environment(), List.of(launcher, "hook", "claude"), event);
        String context = Connection.JSON
                .readTree(output.text())
                .at("/hookSpecificOutput/additionalContext")
                .asText();
        return new Answer(context, output.millis()).saying("\n- [→ ");
    }

    /** Runs a JVM with a hook's flags and nothing to do. */
    Answer emptyJvm(Server server) throws IOException {
        return Answer.of(server.environment(), emptyJvm, new byte[0]);
    }

    private Server server(Tool tool, Origin origin, Path clone) {
        Environment environment = Workspace.with(
                workspace.sandbox().environment(clone), "REPOMEM_SEMANTIC", tool == Tool.KEYWORDS ? "off" : "on");
        return new Server(tool, origin.size(), environment, List.of(launcher, "serve"));
    }

    private void cloneInto(Path folder, Origin origin) throws IOException {
        Workspace.run(
                workspace.sandbox().environment(folder),
                List.of("git", "clone", "-q", origin.folder().toString(), "."));
    }

    private void index(Server server) throws IOException {
        Workspace.progress("indexing " + server.environment().workingDirectory());
        Workspace.run(server.environment(), List.of(launcher, "index"));
    }
}
