package dev.repomem.setup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repomem.upkeep.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds what, in a host's own settings, keeps correct wiring from running. Those settings are only ever read. */
record Obstacles(Site site) {
    private static final List<String> CLAUDE_SETTINGS =
            List.of(".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json");
    private static final String CODEX_SETTINGS = "~/.codex/config.toml";

    /** A setting that switches something off if it is, or lists, the value. */
    private record Switch(String pointer, String value, String what) {}

    List<Check> switchedOff(Host host) {
        return switch (host) {
            case CLAUDE ->
                find(
                        CLAUDE_SETTINGS,
                        new Switch("/disableAllHooks", "true", "all hooks"),
                        new Switch("/disabledMcpjsonServers", "repomem", Piece.SERVER));
            case CODEX ->
                find(
                        List.of(".codex/config.toml", CODEX_SETTINGS),
                        new Switch("/features/hooks", "false", "all hooks"),
                        new Switch("/mcp_servers/repomem/enabled", "false", Piece.SERVER));
            case GEMINI ->
                find(
                        List.of(".gemini/settings.json", "~/.gemini/settings.json"),
                        new Switch("/hooksConfig/enabled", "false", "all hooks"),
                        new Switch("/hooksConfig/disabled", "repomem", Piece.HOOKS),
                        new Switch("/mcp/excluded", "repomem", Piece.SERVER));
            case CLINE ->
                find(List.of(Profile.CLINE_SERVERS), new Switch("/mcpServers/repomem/disabled", "true", Piece.SERVER));
            case CURSOR -> List.of();
        };
    }

    /** Reports the trust steps that are still to do, for the two hosts that skip or refuse a run without them. */
    List<Check> untrusted(Host host) {
        String remedy = site.stepFor(host);
        boolean folderTrusted = site.personal()
                || switch (host) {
                    case CODEX -> codexTrustsFolder();
                    case GEMINI -> geminiTrustsFolder();
                    default -> true;
                };
        if (!folderTrusted) {
            return List.of(Check.warning(host.title() + " does not trust this folder yet", remedy));
        }
        return host == Host.CODEX && !codexHasApprovedAHook()
                ? List.of(Check.warning("Codex has no record that repomem's hooks were approved", remedy))
                : List.of();
    }

    /** Tells whether Claude Code gets the wiring from repomem's plugin. */
    boolean hasClaudePlugin() {
        return CLAUDE_SETTINGS.stream()
                .flatMap(path -> read(path).path("enabledPlugins").propertyStream())
                .anyMatch(plugin -> plugin.getKey().startsWith("repomem@")
                        && plugin.getValue().asBoolean());
    }

    private List<Check> find(List<String> paths, Switch... switches) {
        List<Check> checks = new ArrayList<>();
        for (String path : paths) {
            JsonNode settings = read(path);
            for (Switch off : switches) {
                JsonNode setting = settings.at(off.pointer());
                if (setting.asText().equals(off.value())
                        || setting.valueStream().anyMatch(item -> item.asText().equals(off.value()))) {
                    String key = off.pointer().substring(1).replace('/', '.');
                    checks.add(Check.warning(
                            site.file(path).name() + " switches " + off.what() + " off",
                            "Remove " + (setting.isArray() ? off.value() + " from its " + key : key + " from it")
                                    + "."));
                }
            }
        }
        return checks;
    }

    /** A linked worktree has the trust of its main one, which is not known here; so any approved hook counts too. */
    private boolean codexTrustsFolder() {
        JsonNode project =
                read(CODEX_SETTINGS).path("projects").path(site.root().toString());
        return project.isMissingNode()
                ? codexHasApprovedAHook()
                : project.path("trust_level").asText().equals("trusted");
    }

    /** Codex files each approval under the path of the hook's file. */
    private boolean codexHasApprovedAHook() {
        TextFile hooks = site.file(site.personal() ? "~/.codex/hooks.json" : ".codex/hooks.json");
        String prefix = hooks.root().resolve(hooks.path()) + ":";
        return read(CODEX_SETTINGS)
                .at("/hooks/state")
                .propertyStream()
                .anyMatch(hook -> hook.getKey().startsWith(prefix));
    }

    private boolean geminiTrustsFolder() {
        if (read("~/.gemini/settings.json")
                .at("/security/folderTrust/enabled")
                .asText()
                .equals("false")) {
            return true;
        }
        JsonNode rules = read("~/.gemini/trustedFolders.json");
        if (rules.path(site.root().toString()).asText().equals("DO_NOT_TRUST")) {
            return false;
        }
        for (Map.Entry<String, JsonNode> rule : rules.properties()) {
            Path folder = site.environment().resolve(rule.getKey());
            String level = rule.getValue().asText();
            if ((level.equals("TRUST_FOLDER") && site.root().startsWith(folder))
                    || (level.equals("TRUST_PARENT")
                            && site.root().startsWith(folder.resolve("..").normalize()))) {
                return true;
            }
        }
        return false;
    }

    private JsonNode read(String path) {
        TextFile file = site.file(path);
        try {
            if (site.personal() && !file.personal()) {
                return MissingNode.getInstance();
            }
            return path.endsWith(".toml")
                    ? TomlServer.parse(file.read())
                    : JsonText.parse(file.read()).at("");
        } catch (IOException saysNothing) {
            return MissingNode.getInstance();
        }
    }
}
