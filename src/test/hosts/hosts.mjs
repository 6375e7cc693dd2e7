// How each program is pointed at the scripted model, takes its trust step and is run; and what it calls its tools.
// Nothing here mentions repomem's wiring: init writes all of that.
import { join } from "node:path";

export const HOSTS = {
  claude: {
    program: ".bin/claude",
    variables: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    prepare() {},
    words: (prompt) => ["-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Read,Write,mcp__repomem"],
    shell: (command) => ({ name: "Bash", args: { command } }),
    read: (file) => ({ name: "Read", args: { file_path: file } }),
    create: (file) => ({ name: "Write", args: { file_path: file, content: "1" } }),
    delegate: (prompt) => ({ name: "Agent", args: { description: prompt, prompt, run_in_background: false } }),
    memory: (tool, args) => ({ name: `mcp__repomem__${tool}`, args }),
    reminds: true,
  },

  codex: {
    program: ".bin/codex",
    variables: () => ({ MOCK_KEY: "dummy" }),
    prepare(machine, url) {
      machine.write(
        join(machine.home, ".codex/config.toml"),
        `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"

[projects.${JSON.stringify(machine.project)}]
trust_level = "trusted"
`,
      );
    },
    // The first flag stands for the approval in /hooks, which only the interactive screen offers.
    words: (prompt) => ["exec", "--dangerously-bypass-hook-trust", "-s", "danger-full-access", prompt],
    shell: (cmd) => ({ name: "exec_command", args: { cmd } }),
    read: (file) => ({ name: "exec_command", args: { cmd: `cat ${file}` } }),
    create: (file) => ({
      name: "exec_command",
      args: { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${file}\n+1\n*** End Patch\nEND` },
    }),
    memory: (name, args) => ({ namespace: "mcp__repomem", name, args }),
    reminds: true,
  },

  gemini: {
    program: ".bin/gemini",
    variables: (url) => ({ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url }),
    prepare(machine) {
      machine.write(join(machine.home, ".gemini/settings.json"), {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      });
      machine.write(join(machine.home, ".gemini/trustedFolders.json"), { [machine.project]: "TRUST_FOLDER" });
    },
    words: (prompt) => ["-p", prompt, "-m", "gemini-2.5-flash", "--yolo"],
    shell: (command) => ({ name: "run_shell_command", args: { command } }),
    read: (file) => ({ name: "read_file", args: { file_path: file } }),
    create: (file) => ({ name: "write_file", args: { file_path: file, content: "1" } }),
    memory: (tool, args) => ({ name: `mcp_repomem_${tool}`, args }),
    reminds: true,
  },

  cline: {
    program: "cline/bin/cline",
    variables: () => ({ CLINE_NO_AUTO_UPDATE: "1" }),
    async prepare(machine, url, program) {
      machine.write(join(machine.home, ".cline/data/settings/global-settings.json"), { telemetryOptOut: true });
      await machine.run(program, "auth", "-p", "openai-compatible", "-k", "dummy", "-m", "mock", "-b", `${url}/v1`);
    },
    words: (prompt) => ["--act", "--auto-approve", "true", prompt],
    shell: (command) => ({ name: "run_commands", args: { commands: [command] } }),
    read: (file) => ({ name: "read_files", args: { files: [{ path: file }] } }),
    create: (path) => ({ name: "editor", args: { path, new_text: "1" } }),
    memory: (tool, args) => ({ name: `repomem__${tool}`, args }),
    reminds: false,
  },
};
