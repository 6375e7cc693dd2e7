package dev.repomem.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repomem.system.Causes;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Claude Code's wiring in one project: the MCP server, the hooks and the skill. */
final class ClaudeCode {
    private static final String SERVERS = ".mcp.json";
    private static final String SETTINGS = ".claude/settings.json";
    private static final String LOCAL_SETTINGS = ".claude/settings.local.json";
    private static final String SKILL_NAME = "using-project-memory";
    private static final String BUNDLED_SKILL = "skills/" + SKILL_NAME + "/SKILL.md";
    private static final String SKILL = ".claude/" + BUNDLED_SKILL;
    private static final String SERVER = "/mcpServers/repomem";
    private static final String HOOK_COMMAND = "repomem hook claude";
    private static final String RUN_INIT = "Run: repomem init";

    private final ProjectFiles project;
    private final JsonNode server;
    private final JsonNode hooks;
    private final String skill;

    private interface Step {
        List<Check> run() throws IOException;
    }

    ClaudeCode(ProjectFiles project) {
        this.project = project;
        try {
            server = JsonText.parse(Bundled.text("hooks/mcp.json")).at(SERVER);
            hooks = JsonText.parse(Bundled.text("hooks/hooks.json")).at("/hooks");
            skill = Bundled.text(BUNDLED_SKILL);
        } catch (IOException e) {
            throw new IllegalStateException("The jar lacks its hooks or its skill", e);
        }
    }

    /** Adds what is missing, and returns what keeps the wiring from working. */
    List<Check> wire(Changes changes) {
        List<Check> checks = new ArrayList<>();
        checks.addAll(about(SERVERS, "was left alone", () -> wireServer(changes)));
        checks.addAll(about(SETTINGS, "was left alone", () -> wireHooks(changes)));
        checks.addAll(about(SKILL, "was left alone", () -> wireSkill(changes)));
        checks.addAll(switchedOff());
        return checks;
    }

    List<Check> diagnose() {
        List<Check> checks = new ArrayList<>();
        checks.addAll(about(SERVERS, "cannot be read", () -> List.of(checkServer())));
        checks.addAll(about(SETTINGS, "cannot be read", this::checkHooks));
        checks.addAll(about(SKILL, "cannot be read", () -> List.of(checkSkill())));
        checks.addAll(switchedOff());
        return checks;
    }

    /** Tells whether the project starts the server by {@link #serverCommand}. Any other command is never run. */
    boolean hasOurServer() {
        try {
            return commandOf(json(SERVERS).at(SERVER)).equals(serverCommand());
        } catch (IOException reportedByItsOwnCheck) {
            return false;
        }
    }

    List<String> serverCommand() {
        return commandOf(server);
    }

    List<String> nextSteps() {
        return List.of(
                "Start Claude Code in " + project.root() + ", trust the folder and approve the repomem server.",
                "Commit " + SERVERS + ", " + SETTINGS + " and .claude/skills/ to give your team the same wiring.");
    }

    private List<Check> wireServer(Changes changes) throws IOException {
        JsonText servers = json(SERVERS);
        if (servers.at(SERVER).has("url")) {
            return List.of(checkServer());
        }
        // A person's own additions to the entry, such as env, stay.
        JsonText wired = servers.at(SERVER).isObject()
                ? servers.set(SERVER + "/command", server.path("command")).set(SERVER + "/args", server.path("args"))
                : servers.set(SERVER, server);
        project.write(SERVERS, wired.text(), changes);
        return List.of();
    }

    private List<Check> wireHooks(Changes changes) throws IOException {
        JsonText settings = json(SETTINGS);
        for (Map.Entry<String, JsonNode> event : hooks.properties()) {
            if (!runsOurHook(settings, event.getKey())) {
                for (JsonNode group : event.getValue()) {
                    settings = settings.append("/hooks/" + event.getKey(), group);
                }
            }
        }
        project.write(SETTINGS, settings.text(), changes);
        return List.of();
    }

    private List<Check> wireSkill(Changes changes) throws IOException {
        String present = project.read(SKILL).orElse("");
        if (!present.isBlank() && !present.contains("name: " + SKILL_NAME)) {
            throw new IOException("it is not repomem's skill");
        }
        if (!isCurrentSkill(present)) {
            project.write(SKILL, skill, changes);
        }
        return List.of();
    }

    private Check checkServer() throws IOException {
        JsonNode entry = json(SERVERS).at(SERVER);
        if (entry.isMissingNode()) {
            return Check.failed(SERVERS + " does not name the repomem server", RUN_INIT);
        }
        return commandOf(entry).equals(serverCommand())
                ? Check.ok(SERVERS + " starts the repomem server")
                : Check.warning(
                        SERVERS + " reaches the repomem server in a way of its own, which was not tried",
                        "If that is not meant, remove its repomem entry and run: repomem init");
    }

    private List<Check> checkHooks() throws IOException {
        JsonText settings = json(SETTINGS);
        return hooks.properties().stream()
                .map(Map.Entry::getKey)
                .map(event -> runsOurHook(settings, event)
                        ? Check.ok(SETTINGS + " runs the " + event + " hook")
                        : Check.failed(SETTINGS + " does not run the " + event + " hook", RUN_INIT))
                .toList();
    }

    private Check checkSkill() throws IOException {
        return project.read(SKILL)
                .map(text -> isCurrentSkill(text)
                        ? Check.ok(SKILL + " is current")
                        : Check.warning(SKILL + " differs from this version's skill", RUN_INIT))
                .orElse(Check.failed(SKILL + " is missing", RUN_INIT));
    }

    private List<Check> switchedOff() {
        List<Check> checks = new ArrayList<>();
        for (String path : List.of(SETTINGS, LOCAL_SETTINGS)) {
            JsonText settings;
            try {
                settings = json(path);
            } catch (IOException switchesNothingOff) {
                continue;
            }
            if (settings.at("/disableAllHooks").asBoolean()) {
                checks.add(Check.warning(path + " switches all hooks off", "Remove disableAllHooks from it."));
            }
            if (settings.at("/disabledMcpjsonServers")
                    .valueStream()
                    .anyMatch(name -> name.asText().equals("repomem"))) {
                checks.add(Check.warning(
                        path + " switches the repomem server off", "Remove repomem from its disabledMcpjsonServers."));
            }
        }
        return checks;
    }

    /** Git may have checked the skill out with CRLF. */
    private boolean isCurrentSkill(String text) {
        return text.replace("\r\n", "\n").equals(skill);
    }

    private JsonText json(String path) throws IOException {
        return JsonText.parse(project.read(path).orElse(""));
    }

    /** A handler that a person has adapted still counts. */
    private static boolean runsOurHook(JsonText settings, String event) {
        return settings.at("/hooks/" + event).findValuesAsText("command").stream()
                .anyMatch(command -> command.contains(HOOK_COMMAND));
    }

    private static List<String> commandOf(JsonNode entry) {
        List<String> command = new ArrayList<>(List.of(entry.path("command").asText()));
        entry.path("args").forEach(argument -> command.add(argument.asText()));
        return command;
    }

    private static List<Check> about(String path, String outcome, Step step) {
        try {
            return step.run();
        } catch (IOException e) {
            return List.of(Check.failed(
                    path + " " + outcome + ": " + Causes.of(e), "Mend or remove it, then run: repomem init"));
        }
    }
}
