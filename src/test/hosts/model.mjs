// A model that makes a fixed list of tool calls, in the four providers' streaming formats.
import { createServer } from "node:http";

const DONE = "Done.";
const named = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
const bare = (event) => `data: ${JSON.stringify(event)}\n\n`;

function anthropic(call, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: "tool_use", id, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.args) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: DONE },
      ];
  return [
    { type: "message_start", message: { id, type: "message", role: "assistant", model: "mock", content: [], usage } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ].map(named);
}

function responses(call, id) {
  const { name, namespace, args } = call ?? {};
  const item = call
    ? { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(args) }
    : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: DONE }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ].map(named);
}

function gemini(call) {
  const parts = [call ? { functionCall: call } : { text: DONE }];
  return [bare({ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] })];
}

function chat(call, id) {
  const chunk = (delta, finish_reason) => bare({ id, model: "mock", choices: [{ index: 0, delta, finish_reason }] });
  const tool = call && { name: call.name, arguments: JSON.stringify(call.args) };
  const said = call ? { tool_calls: [{ index: 0, id, type: "function", function: tool }] } : { content: DONE };
  return [chunk({ role: "assistant", ...said }, null), chunk({}, call ? "tool_calls" : "stop"), "data: [DONE]\n\n"];
}

const FORMATS = [
  [/\/v1\/messages(\?|$)/, anthropic],
  [/\/v1\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
  [/\/v1\/chat\/completions$/, chat],
];

/** Listens on loopback. `next` gets the text of each request that offers tools, and returns a call or nothing. */
export async function startModel(next) {
  let replies = 0;
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const format = FORMATS.find(([path]) => path.test(request.url))?.[1];
    if (!format) return response.writeHead(404).end();
    const call = JSON.parse(body).tools?.length ? next(body) : undefined;
    response.writeHead(200, { "content-type": "text/event-stream" }).end(format(call, `call_${++replies}`).join(""));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
