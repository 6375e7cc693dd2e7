package dev.repomem.benchmark;

import dev.repomem.system.Environment;
import dev.repomem.system.Subprocess;
import dev.repomem.system.UserError;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The three other tools, at pinned versions, each with a store of the same notes. */
final class Peers {
    private static final String REFERENCE = "@modelcontextprotocol/server-memory@2026.8.31";
    private static final String DEVKIT = "@ai-devkit/memory@0.20.1";
    private static final String MULCH = "@os-eco/mulch-cli@0.10.7";
    private static final String SQLITE = "better-sqlite3@12.11.1";
    private static final String BUN =
            "@oven/bun-linux-" + (System.getProperty("os.arch").equals("aarch64") ? "aarch64" : "x64") + "@1.4.4";
    private static final List<String> PACKAGES = List.of(REFERENCE, DEVKIT, MULCH, SQLITE, BUN);

    private final Workspace workspace;
    private final Path node;
    private final Path modules;

    private Peers(Workspace workspace, Path node, Path modules) {
        this.workspace = workspace;
        this.node = node;
        this.modules = modules;
    }

    /** Installs the peers, unless an earlier run has. */
    static Peers install(Workspace workspace) throws IOException {
        Environment environment =
                workspace.sandbox().environment(workspace.sandbox().root());
        List<String> about = Subprocess.find(environment, "node").isEmpty()
                ? List.of("none")
                : Workspace.run(environment, List.of("node", "-p", "process.version + '\\n' + process.execPath"))
                        .lines()
                        .toList();
        if (!about.get(0).startsWith("v22.")) {
            throw new UserError("The peers need Node 22 on the PATH, which has " + about.get(0))
                    .withHint("Put Node 22 first on the PATH, or leave the peers out with an empty --sizes.");
        }
        Path node = Path.of(about.get(1));
        Path folder = workspace.kept(
                "peers-" + Integer.toHexString(PACKAGES.hashCode()), empty -> download(workspace, node, empty));
        return new Peers(workspace, node, folder.resolve("node_modules"));
    }

    String describe() throws IOException {
        String version = Workspace.run(livingIn(workspace.sandbox().home()), List.of(node.toString(), "--version"));
        return "- Peers: reference is `%s` and devkit is `%s`, on Node %s; mulch is `%s`, on `%s`"
                .formatted(REFERENCE, DEVKIT, version, MULCH, BUN);
    }

    Server reference(int size) throws IOException {
        Path home = workspace.scratch("reference-" + size);
        Path file = home.resolve("memory.jsonl");
        try (BufferedWriter lines = Files.newBufferedWriter(file)) {
            for (Note note : Notes.first(size)) {
                Map<String, Object> row = new HashMap<>(entity(note));
                row.put("type", "entity");
                lines.write(Connection.JSON.writeValueAsString(row) + "\n");
            }
        }
        Environment environment = Workspace.with(livingIn(home), "MEMORY_FILE_PATH", file.toString());
        return new Server(Tool.REFERENCE, size, environment, nodeCommand(REFERENCE));
    }

    /** Returns a note as the reference server holds it. */
    static Map<String, Object> entity(Note note) {
        return Map.of(
                "name", note.summary(),
                "entityType", String.join(", ", note.tags()),
                "observations", List.of(note.content()));
    }

    Server devkit(int size) throws IOException {
        Path filled = workspace.kept("devkit-" + Notes.storeName(size), home -> {
            Server server = new Server(Tool.DEVKIT, size, livingIn(home), nodeCommand(DEVKIT));
            try (Connection connection = server.start()) {
                for (Note note : Notes.first(size)) {
                    server.write(connection, note);
                }
            }
        });
        return new Server(Tool.DEVKIT, size, livingIn(workspace.copyOf(filled)), nodeCommand(DEVKIT));
    }

    Mulch mulch(int size) throws IOException {
        return Mulch.filled(
                workspace,
                List.of(
                        file(BUN, "bin/bun").toString(),
                        file(MULCH, "src/cli.ts").toString()),
                size);
    }

    private Environment livingIn(Path home) {
        return Workspace.with(workspace.sandbox().environment(home), "HOME", home.toString());
    }

    private List<String> nodeCommand(String pinned) {
        return List.of(node.toString(), file(pinned, "dist/index.js").toString());
    }

    private Path file(String pinned, String path) {
        return modules.resolve(pinned.substring(0, pinned.lastIndexOf('@'))).resolve(path);
    }

    /** Runs no install script but SQLite's, which compiles it against this Node's headers. */
    private static void download(Workspace workspace, Path node, Path folder) throws IOException {
        // npm keeps the user's variables and settings, which may say how to reach its registry.
        Environment user = new Environment(folder, System.getenv());
        Map<String, String> variables = new HashMap<>(user.variables());
        variables.putIfAbsent(
                "npm_config_userconfig", user.home().resolve(".npmrc").toString());
        variables.put("HOME", workspace.scratch("npm").toString());
        variables.put("npm_config_nodedir", node.getParent().getParent().toString());
        variables.put("npm_config_build_from_source", "true");
        Environment npm = new Environment(folder, variables);

        Files.writeString(folder.resolve("package.json"), "{\"private\": true}\n");
        List<String> install =
                new ArrayList<>(List.of("npm", "install", "--ignore-scripts", "--omit=optional", "--no-audit"));
        install.addAll(PACKAGES);
        Workspace.run(npm, install);
        Workspace.run(npm, List.of("npm", "rebuild", SQLITE));
    }
}
