// Written by repomem init. It does nothing where repomem is not installed.
//
// Cline's command-line program drops what a hook file says at a start or a prompt, and ends the whole run when a hook
// file denies a tool call. A plugin can do both properly, so this one passes those events to repomem.
import { spawn } from "node:child_process";

const COMMAND = 'PATH="$PATH:$HOME/.local/bin"; command -v repomem >/dev/null && repomem hook cline';
const GUARDED_TOOLS = ["run_commands", "editor", "apply_patch"];
// Cline counts a call that takes three seconds as the plugin's failure.
const LIMIT_MS = 2800;

// Each session has its own copy of this module.
let workspace = process.cwd();
const started = new Set();

/** Resolves to repomem's answer, which is empty after any fault. */
function ask(hookName, snapshot, details) {
  return new Promise((resolve) => {
    const child = spawn("sh", ["-c", COMMAND], { stdio: ["pipe", "pipe", "ignore"] });
    const timer = setTimeout(() => resolve({}), LIMIT_MS);
    let output = "";
    child.on("error", () => resolve({}));
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
    child.on("close", () => {
      clearTimeout(timer);
      try {
        resolve(JSON.parse(output));
      } catch {
        resolve({});
      }
    });
    child.stdin.end(
      JSON.stringify({
        hookName,
        taskId: snapshot.conversationId ?? snapshot.agentId,
        agent_id: snapshot.agentId,
        parent_agent_id: snapshot.parentAgentId,
        workspaceRoots: [workspace],
        ...details,
      }),
    );
  }).catch(() => ({}));
}

function lastPrompt(messages) {
  const parts = messages.findLast((message) => message.role === "user")?.content ?? [];
  return parts.find((part) => part.type === "text")?.text ?? "";
}

function contextOf(answer) {
  return answer.contextModification ? { appendContext: answer.contextModification } : undefined;
}

export default {
  name: "repomem",
  manifest: { capabilities: ["hooks"] },
  setup(_api, context) {
    workspace = context?.workspaceInfo?.rootPath ?? context?.cwd ?? workspace;
  },
  hooks: {
    async beforeRun({ snapshot }) {
      const context = snapshot.conversationId ?? snapshot.agentId;
      const answer = await ask(started.has(context) ? "plugin_prompt" : "plugin_start", snapshot, {
        userPromptSubmit: { prompt: lastPrompt(snapshot.messages) },
      });
      if (answer.contextModification) started.add(context);
      return contextOf(answer);
    },
    async beforeTool({ snapshot, toolCall, input }) {
      if (!GUARDED_TOOLS.includes(toolCall.toolName)) return undefined;
      // A model may pass the commands or the patch bare.
      const parameters = typeof input === "string" || Array.isArray(input) ? { commands: input, input } : input;
      const answer = await ask("plugin_tool", snapshot, { preToolUse: { toolName: toolCall.toolName, parameters } });
      return answer.cancel ? { skip: true, reason: answer.errorMessage } : contextOf(answer);
    },
  },
};
