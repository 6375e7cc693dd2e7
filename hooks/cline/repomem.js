// Written by repomem init. It does nothing where repomem is not installed.
//
// Cline's command-line program drops what a hook file says at a start or a prompt, and ends the whole run when a hook
// file denies a tool call. A plugin can do both properly, so this one passes those events to repomem.
import { spawn } from "node:child_process";

const COMMAND = 'PATH="$PATH:$HOME/.local/bin"; command -v repomem >/dev/null && repomem hook cline';
const GUARDED_TOOLS = ["run_commands", "editor", "apply_patch"];
// Cline counts a call that takes three seconds as the plugin's failure, so a slower answer waits for a later call.
const LIMIT_MS = 2800;

// Each session has its own copy of this module.
let workspace = process.cwd();
const conversations = new Map();

const idOf = (snapshot) => snapshot.conversationId ?? snapshot.agentId;

function conversationOf(snapshot) {
  if (!conversations.has(idOf(snapshot))) conversations.set(idOf(snapshot), { started: false, unsaid: [] });
  return conversations.get(idOf(snapshot));
}

/** Resolves as the promise does, or to nothing at the limit. */
function inTime(promise) {
  let timer;
  const limit = new Promise((resolve) => (timer = setTimeout(resolve, LIMIT_MS)));
  return Promise.race([promise, limit]).finally(() => clearTimeout(timer));
}

/** Resolves to repomem's answer, which is empty after any fault. */
function ask(hookName, snapshot, details) {
  return new Promise((resolve) => {
    const child = spawn("sh", ["-c", COMMAND], { stdio: ["pipe", "pipe", "ignore"] });
    let output = "";
    child.on("error", () => resolve({}));
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
    child.on("close", () => {
      try {
        resolve(JSON.parse(output));
      } catch {
        resolve({});
      }
    });
    child.stdin.end(
      JSON.stringify({
        hookName,
        taskId: idOf(snapshot),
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

/** Asks, and keeps the answer's text until it can be added to the conversation. */
async function consult(hookName, snapshot, details) {
  const answer = await ask(hookName, snapshot, details);
  if (answer.contextModification) conversationOf(snapshot).unsaid.push(answer.contextModification);
  return answer;
}

function say({ unsaid }) {
  return unsaid.length ? { appendContext: unsaid.splice(0).join("\n\n") } : undefined;
}

export default {
  name: "repomem",
  manifest: { capabilities: ["hooks"] },
  setup(_api, context) {
    workspace = context?.workspaceInfo?.rootPath ?? context?.cwd ?? workspace;
  },
  hooks: {
    async beforeRun({ snapshot }) {
      const conversation = conversationOf(snapshot);
      conversation.recall = consult(conversation.started ? "plugin_prompt" : "plugin_start", snapshot, {
        userPromptSubmit: { prompt: lastPrompt(snapshot.messages) },
      }).then((answer) => (conversation.started ||= Boolean(answer.contextModification)));
      await inTime(conversation.recall);
      return say(conversation);
    },
    // What this adds lasts for one request, so the text stays unsaid until the next tool call or prompt.
    async beforeModel({ snapshot, request }) {
      const conversation = conversationOf(snapshot);
      await inTime(conversation.recall);
      if (!conversation.unsaid.length) return undefined;
      const content = [{ type: "text", text: `<hook_context>\n${conversation.unsaid.join("\n\n")}\n</hook_context>` }];
      return { messages: [...request.messages, { id: "repomem", role: "user", content, createdAt: Date.now() }] };
    },
    async beforeTool({ snapshot, toolCall: { toolName }, input }) {
      if (GUARDED_TOOLS.includes(toolName)) {
        // A model may pass the commands or the patch bare.
        const parameters = typeof input === "string" || Array.isArray(input) ? { commands: input, input } : input;
        const answer = await inTime(consult("plugin_tool", snapshot, { preToolUse: { toolName, parameters } }));
        if (answer?.cancel) return { skip: true, reason: answer.errorMessage };
      }
      return say(conversationOf(snapshot));
    },
  },
};
