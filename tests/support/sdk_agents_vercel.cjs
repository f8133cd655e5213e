// Chat routes as the AI SDK's guide writes them: /api/chat on today's SDK, and /older/api/chat on version 4.
// The model is scripted. It reasons, calls a tool, and asks the test's server at argv[2] what to say.
const http = require("node:http");
const { z } = require("zod");
const ai = require("ai");
const ai4 = require("ai4");

const REASONING = "Is it 555-0100?";
const pieces = (text) => text.match(/[^]{1,5}/gu) ?? [];

async function answerTo(prompt) {
  const turns = prompt.filter((message) => message.role === "user").map((message) => message.content[0].text);
  const results = prompt.filter((message) => message.role === "tool").length;
  if (results < turns.length - 1) throw new Error("the history lost a tool's result");
  const reply = await fetch(process.argv[2], { method: "POST", body: JSON.stringify(turns) });
  if (!reply.ok) throw new Error("the model failed");
  return prompt.at(-1).role === "tool" ? reply.json() : undefined;
}

const scripted = (specificationVersion, chunksFor) => ({
  specificationVersion,
  provider: "test",
  modelId: "ferry",
  supportedUrls: {},
  doStream: async ({ prompt }) => ({
    stream: ReadableStream.from(chunksFor(await answerTo(prompt), `call-${prompt.length}`)),
    rawCall: {},
  }),
});

const model = scripted("v3", (text, toolCallId) => [
  { type: "reasoning-start", id: "r" },
  { type: "reasoning-delta", id: "r", delta: REASONING },
  { type: "reasoning-end", id: "r" },
  ...(text === undefined
    ? [{ type: "tool-call", toolCallId, toolName: "timetable", input: '{"pier":4}' }]
    : [
        { type: "text-start", id: "t" },
        ...pieces(text).map((delta) => ({ type: "text-delta", id: "t", delta })),
        { type: "text-end", id: "t" },
      ]),
  {
    type: "finish",
    finishReason: { unified: text === undefined ? "tool-calls" : "stop" },
    usage: { inputTokens: { total: 3 }, outputTokens: { total: 2 } },
  },
]);

const olderModel = scripted("v1", (text, toolCallId) => [
  { type: "reasoning", textDelta: REASONING },
  ...(text === undefined
    ? [{ type: "tool-call", toolCallType: "function", toolCallId, toolName: "timetable", args: '{"pier":4}' }]
    : pieces(text).map((textDelta) => ({ type: "text-delta", textDelta }))),
  { type: "finish", finishReason: text === undefined ? "tool-calls" : "stop", usage: { promptTokens: 3, completionTokens: 2 } },
]);

const schema = z.object({ pier: z.number() });
const tools = { timetable: { inputSchema: schema, parameters: schema, execute: async () => "09:00" } };
const onError = () => {};

const routes = {
  "/api/chat": async ({ messages }, response) =>
    ai
      .streamText({
        model,
        tools,
        onError,
        stopWhen: ai.stepCountIs(2),
        messages: await ai.convertToModelMessages(await ai.validateUIMessages({ messages })),
      })
      .pipeUIMessageStreamToResponse(response),
  "/older/api/chat": async ({ messages }, response) =>
    ai4
      .streamText({ model: olderModel, tools, onError, maxSteps: 2, messages })
      .pipeDataStreamToResponse(response, { sendReasoning: true }),
};

const server = http.createServer(async (request, response) => {
  const route = request.method === "POST" && routes[request.url];
  const body = Buffer.concat(await request.toArray());
  try {
    await (route ? route(JSON.parse(body), response) : response.writeHead(404).end());
  } catch {
    response.writeHead(400).end();
  }
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
