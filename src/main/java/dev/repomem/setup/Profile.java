package dev.repomem.setup;

import dev.repomem.system.Subprocess;
import java.util.ArrayList;
import java.util.List;

/**
 * All that set-up knows of one host. Paths are a project's, or after {@code ~/} a person's.
 *
 * @param programs its commands on the {@code PATH}
 * @param traces files and folders that show it to be in use
 * @param trustStep what a person must do in it before a project's wiring works
 * @param userStep the same for their own wiring
 */
record Profile(List<String> programs, List<String> traces, List<Part> parts, String trustStep, String userStep) {
    private static final String SKILL = "skills/using-project-memory/SKILL.md";
    private static final String RESTART = "restart it.";
    static final String CLINE_SERVERS = "~/.cline/data/settings/cline_mcp_settings.json";
    private static final String CLINE_STEP = "restart it; in the extension, check that hooks are on in its settings.";
    private static final List<String> CLINE_EVENTS = List.of(
            "TaskStart",
            "UserPromptSubmit",
            "PreToolUse",
            "PostToolUse",
            "TaskComplete",
            "TaskCancel",
            "SessionShutdown");
    private static final Part SHARED_SKILL = Part.file(SKILL, ".agents/" + SKILL, "~/.agents/" + SKILL);

    static Profile of(Host host) {
        return switch (host) {
            case CLAUDE ->
                new Profile(
                        List.of("claude"),
                        List.of("~/.claude/", "~/.claude.json", ".claude", "CLAUDE.md"),
                        List.of(
                                Part.server("hooks/mcp.json", ".mcp.json", "~/.claude.json"),
                                Part.hooks("hooks/hooks.json", ".claude/settings.json", "~/.claude/settings.json"),
                                Part.file(SKILL, ".claude/" + SKILL, "~/.claude/" + SKILL)),
                        "start it at the project's root, trust the folder and approve the repomem server.",
                        RESTART);
            case CODEX ->
                new Profile(
                        List.of("codex"),
                        List.of("~/.codex/", ".codex"),
                        List.of(
                                Part.server("hooks/codex/config.toml", ".codex/config.toml", "~/.codex/config.toml"),
                                Part.hooks("hooks/codex/hooks.json", ".codex/hooks.json", "~/.codex/hooks.json"),
                                SHARED_SKILL),
                        "start it here, trust the folder and approve repomem's hooks in /hooks; until then it skips them.",
                        "start it and approve repomem's hooks in /hooks; until then it skips them.");
            case GEMINI ->
                new Profile(
                        List.of("gemini"),
                        List.of("~/.gemini/", ".gemini", "GEMINI.md"),
                        List.of(
                                Part.server(
                                        "hooks/gemini/settings.json",
                                        ".gemini/settings.json",
                                        "~/.gemini/settings.json"),
                                Part.hooks(
                                        "hooks/gemini/settings.json",
                                        ".gemini/settings.json",
                                        "~/.gemini/settings.json"),
                                SHARED_SKILL),
                        "start it at the project's root and trust the folder.",
                        "restart it, and trust each project's folder when it asks.");
            case CLINE ->
                new Profile(
                        List.of("cline"),
                        List.of("~/.cline/", "~/Documents/Cline", ".clinerules", ".cline"),
                        clineParts(),
                        CLINE_STEP,
                        CLINE_STEP);
            case CURSOR ->
                new Profile(
                        List.of("cursor", "cursor-agent"),
                        List.of("~/.cursor", ".cursor", ".cursorrules"),
                        List.of(
                                Part.server("hooks/cursor/mcp.json", ".cursor/mcp.json", "~/.cursor/mcp.json"),
                                Part.hooks("hooks/cursor/hooks.json", ".cursor/hooks.json", "~/.cursor/hooks.json"),
                                SHARED_SKILL),
                        "open the project as a trusted workspace, and switch the repomem server on in its MCP settings.",
                        RESTART);
        };
    }

    /** Cline reads servers only from the person's settings, so a project's wiring needs that file too. */
    private static List<Part> clineParts() {
        List<Part> parts = new ArrayList<>(List.of(Part.server("hooks/cline/mcp.json", CLINE_SERVERS, CLINE_SERVERS)));
        for (String event : CLINE_EVENTS) {
            parts.add(Part.file("hooks/cline/hook", ".clinerules/hooks/" + event, "~/Documents/Cline/Hooks/" + event));
        }
        parts.add(Part.file("hooks/cline/repomem.js", ".cline/plugins/repomem.js", "~/.cline/plugins/repomem.js"));
        parts.add(Part.file("hooks/cline/rule.md", ".clinerules/repomem.md", "~/Documents/Cline/Rules/repomem.md"));
        parts.add(SHARED_SKILL);
        return parts;
    }

    /** Tells whether this person has the host. */
    boolean isInstalled(Site site) {
        return programs.stream()
                        .anyMatch(program ->
                                Subprocess.find(site.environment(), program).isPresent())
                || traces.stream().map(site::file).anyMatch(trace -> trace.personal() && trace.exists());
    }

    /** Tells whether this person or, in a project, a teammate uses the host. */
    boolean isDetected(Site site) {
        return isInstalled(site)
                || (!site.personal() && traces.stream().map(site::file).anyMatch(TextFile::exists));
    }
}
