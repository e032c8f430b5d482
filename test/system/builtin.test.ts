// The engine's process, alone with a scripted provider, in each wire format.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchOf } from "../../tools/engines/launch.ts";
import { call, dollarsOf, inTurn, KEY, RECORD, scriptedEngine, startEngine, WIRES, write } from "../support/builtin.ts";
import { idea, Lab, scratch, shift } from "../support/lab.ts";
import { startProvider } from "../support/provider.ts";

const GOOD = shift("ada/claude", "I001", "R2", { blocked: "No time" });
const BUSY = { status: 429, headers: { "retry-after": "0" } };
const PROBE = { GATEBOOK_PROBE: "1" };
let copy: string;

beforeAll(() => {
  const lab = Lab.init();
  lab.land({
    "inbox/1.md": idea("A pulsar"),
    "evidence/I001/long.csv": "1,2,3\n".repeat(10_000),
  });
  copy = join(scratch(), "copy");
  lab.ok("pack", "I001", "R2", "--as", "ada/claude", "--out", copy);
});

async function attempt(wire, script, { env = {}, ...fields } = {}) {
  const { provider, engine } = await scriptedEngine(wire, script, fields);
  return { provider, ...(await startEngine(engine, env === PROBE ? undefined : copy, env).ended) };
}

const lastOf = ({ messages }) => messages.at(-1).text;

describe.each(WIRES)("%s", (wire) => {
  test("a model that does everything wrong once still finishes, and the count is the provider's", async () => {
    const tokens = { cacheReadTokens: 1000, cacheWriteTokens: 500 };
    const { provider, report, root, status, output } = await attempt(
      wire,
      inTurn(
        { calls: [{ name: "write_file", raw: '{"path": "ledger/in' }] },
        call("bash!", { command: "ls" }),
        call("read_file", { file: 7 }),
        {},
        { text: "Here is my record, in prose." },
        BUSY,
        { status: 529, headers: BUSY.headers },
        { ...write(shift("ada/claude", "I009", "R2")), tokens },
        { text: "Done." },
        write(GOOD),
      ),
    );
    expect([status, output.split("\n").at(-2)]).toEqual([0, "Finished."]);
    expect(readFileSync(join(root, RECORD), "utf8")).toBe(GOOD);
    const told = provider.requests.map(lastOf);
    expect(told[1]).toContain("not one JSON object");
    expect(told[2]).toContain("There is no tool bash_");
    expect(told[3]).toContain("not arguments for read_file");
    expect(told[4]).toContain("Your record is unchanged");
    expect(told[9]).toContain("would be refused");
    const sent = provider.requests.at(-1).messages.flatMap(({ calls = [] }) => calls);
    expect(sent.map(({ args }) => typeof args)).not.toContain("string");
    expect(report).toEqual({ tokens: [provider.billed()], dollars: expect.closeTo(dollarsOf(provider.billed()), 9) });
    expect(new Set(provider.requests.map(({ key }) => key))).toEqual(new Set([KEY]));
  });

  test("a cut stream is tried again, does nothing, and is not free", async () => {
    const cut = { ...write("half", "scratch/half"), text: "Writing it now", cut: true };
    const { provider, report, events } = await attempt(wire, inTurn(cut, write(GOOD)));
    expect(events.map(({ type }) => type).join(" ")).toBe("start fault reply answer reply end");
    expect(report.estimated).toBe(true);
    expect(report.dollars).toBeGreaterThan(dollarsOf(provider.billed()));
  });

  test("a provider that never stops ends under the allowance, though it counts a token for each byte", async () => {
    const { provider, report } = await attempt(
      wire,
      ({ body }) => {
        const inputTokens = JSON.stringify(body.messages ?? body.input ?? body.contents).length;
        return { ...call("list_files"), tokens: { inputTokens, cacheWriteTokens: inputTokens, outputTokens: 900 } };
      },
      { env: { GATEBOOK_DOLLARS: "0.5" } },
    );
    expect(report).toMatchObject({ cutOff: "money", dollars: expect.closeTo(dollarsOf(provider.billed()), 9) });
    expect(report.dollars).toBeLessThanOrEqual(0.5);
    expect(report.dollars).toBeGreaterThan(0.4);
    expect(provider.requests.map(lastOf).filter((text) => text.includes("money is running low"))).toHaveLength(1);
  });

  test("a long shift stays within a window that only the provider's error tells", async () => {
    let reads = 0;
    const { provider, events, output } = await attempt(wire, ({ body }) => {
      if (JSON.stringify(body).length > 80_000) return { status: 400, message: "prompt is too long" };
      if (++reads < 12) return call("read_file", { path: "evidence/I001/long.csv", offset: reads });
      return reads === 12 ? write(GOOD) : { text: "Done." };
    });
    expect(output).toContain("Finished.");
    expect(events.filter(({ type }) => type === "fault").length).toBeLessThan(4);
    expect(provider.requests.at(-1).messages[0].text).toMatch(/# R2[\s\S]*> You called read_file/);
  });

  test("a bad key ends the attempt, and is repeated nowhere", async () => {
    const { provider, ...ended } = await attempt(wire, () => ({ status: 401, message: `Bad key ${KEY}` }), {
      env: PROBE,
    });
    expect(ended).toMatchObject({ status: 1, report: { tokens: [], dollars: 0, failure: { kind: "key" } } });
    expect(JSON.stringify(ended)).toContain("Bad key <LAB_KEY>");
    expect(JSON.stringify(ended)).not.toContain(KEY);
    expect(provider.requests).toHaveLength(1);
  });
});

test("a stated window is never passed, even by the pack", async () => {
  const read = call("read_file", { path: "evidence/I001/long.csv" });
  const script = inTurn(...Array(8).fill(read), write(GOOD));
  const { provider, output } = await attempt("chat", script, { context: 6000 });
  expect(output).toContain("Finished.");
  for (const [index, { inputTokens }] of provider.bills.entries())
    expect(inputTokens + provider.requests[index].maxOutputTokens).toBeLessThan(6000);
});

test("Anthropic is asked to cache the pack and the last message", async () => {
  const { provider } = await attempt("anthropic", inTurn(call("list_files"), write(GOOD)));
  const marks = provider.requests.at(-1).body.messages.map(({ content }) => Boolean(content.at(-1).cache_control));
  expect(marks).toEqual([true, false, false, false, true]);
});

test("a model that only talks is nudged three times, and one that only works is stopped", async () => {
  expect((await attempt("chat", () => ({ text: "Well." }))).provider.requests).toHaveLength(4);
  expect((await attempt("chat", () => call("list_files", { path: "inbox" }))).output).toContain("after 200 steps");
});

test("a provider that stays busy ends as busy, at once if its wait is longer than the time left", async () => {
  const always = await attempt("chat", () => BUSY);
  expect([always.status, always.provider.requests.length, always.report.failure.kind]).toEqual([75, 7, "busy"]);
  const long = await attempt("chat", () => ({ status: 429, headers: { "retry-after": "100" } }), {
    env: { GATEBOOK_SECONDS: "100" },
  });
  expect(long.report.failure).toMatchObject({ kind: "busy", seconds: 100 });
});

test("an engine that is killed during a call has reported it", async () => {
  const { provider, engine } = await scriptedEngine("chat", async () => {
    started.child.kill("SIGKILL");
    await started.ended;
    return { text: "Late" };
  });
  const started = startEngine(engine, copy);
  const { report } = await started.ended;
  expect(report.estimated).toBe(true);
  expect(report.tokens[0].outputTokens).toBe(provider.requests[0].maxOutputTokens);
});

test("no call is made that the allowance cannot pay for, or whose price is unknown under a cap", async () => {
  const poor = await attempt("chat", inTurn(), { env: { GATEBOOK_DOLLARS: "0" } });
  const unpriced = await attempt("chat", inTurn(), { env: { GATEBOOK_DOLLARS: "5" }, price: undefined });
  expect([poor.report.cutOff, unpriced.report.failure.kind]).toEqual(["money", "setup"]);
  expect([...poor.provider.requests, ...unpriced.provider.requests]).toEqual([]);
});

test("a key follows no redirect and no variable, and an address with no `env` gets none", async () => {
  const elsewhere = await startProvider(inTurn());
  onTestFinished(() => elsewhere.close());
  const moved = { status: 307, headers: { location: `${elsewhere.url}/v1/messages` } };
  const { provider, engine } = await scriptedEngine("anthropic", inTurn(moved));
  const env = { ...PROBE, ANTHROPIC_BASE_URL: elsewhere.url, ANTHROPIC_API_KEY: KEY };
  expect((await startEngine(engine, undefined, env).ended).report.failure.kind).toBe("setup");
  const { report } = await startEngine({ ...engine, env: [] }, undefined, env).ended;
  expect(report.tokens).toEqual([provider.billed()]);
  expect(provider.requests.map(({ key, maxOutputTokens }) => [key, maxOutputTokens])).toEqual([
    [KEY, 16],
    [undefined, 16],
  ]);
  expect(elsewhere.requests).toEqual([]);
});

test("without the SDK, the engine says how to install it", async () => {
  const { engine } = await scriptedEngine("chat", inTurn());
  const hooks = join(scratch(), "hooks.mjs");
  writeFileSync(hooks, 'export const resolve = (name, at, next) => next(name === "ai" ? "not-installed" : name, at);');
  const [node, ...args] = launchOf(engine, "").argv;
  const { report } = await startEngine(engine, undefined, PROBE, [node, "--loader", hooks, ...args]).ended;
  expect(report.failure).toEqual({ kind: "setup", message: expect.stringContaining("--include=optional") });
});

/** The first call gets these events as they are, and the next an empty balance. */
async function afterStream(api, events) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    if (bodies.push(Buffer.concat(await request.toArray()).toString()) > 1) return response.writeHead(402).end("{}");
    const stream = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    return response.writeHead(200, { "content-type": "text/event-stream" }).end(stream);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1${api === "openai" ? "/responses" : ""}`;
  return { bodies, ...(await startEngine({ api, url, model: api === "openai" ? "gpt-5" : "m" }, copy).ended) };
}

const OPENED = { type: "message_start", message: { id: "m", model: "m", usage: { input_tokens: 9 } } };
const CREATED = { type: "response.created", response: { id: "r", created_at: 1, model: "m" } };
const NO_QUOTA = { type: "insufficient_quota", code: "insufficient_quota", message: "See your plan", param: null };

test.each([
  ["anthropic", 2, [OPENED, { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }]],
  ["openai", 1, [CREATED, { type: "error", sequence_number: 1, error: NO_QUOTA }]],
  ["openrouter", 1, [{ error: { code: 402, message: "Pay" } }]],
  ["google", 2, [{ candidates: [{ content: { parts: [{ text: "Half" }] } }], usageMetadata: { promptTokenCount: 9 } }]],
  ["openai-compatible", 2, [{ choices: "a usage limit of 3 per day" }]],
  ["ollama", 2, Array(200).fill({ choices: [{ delta: { content: "on and on ".repeat(100) } }] })],
])("a stream from %s that goes wrong is read for its kind: %i calls", async (api, calls, events) => {
  const { bodies, report } = await afterStream(api, events);
  expect([bodies.length, report.failure.kind]).toEqual([calls, "balance"]);
  if (calls === 2) expect(report.estimated).toBe(true);
});

describe("signed reasoning goes back as it came", () => {
  const toolCall = { index: 0, id: "c", type: "function", function: { name: "list_files", arguments: "{}" } };
  const delta = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
  const block = (index, content_block, ...deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const item = (output_index, item) =>
    ["added", "done"].map((step) => ({ type: `response.output_item.${step}`, output_index, item }));
  const usage = { input_tokens: 9, output_tokens: 9 };
  const STREAMS = {
    anthropic: [
      { type: "message_start", message: { id: "m", model: "m", role: "assistant", usage } },
      ...block(
        0,
        { type: "thinking", thinking: "" },
        { type: "thinking_delta", thinking: "Hm." },
        { type: "signature_delta", signature: "SIGNED" },
      ),
      ...block(1, { type: "tool_use", id: "c", name: "list_files", input: {} }),
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage },
      { type: "message_stop" },
    ],
    google: [
      {
        candidates: [
          {
            content: {
              role: "model",
              parts: [{ functionCall: { name: "list_files", args: {} }, thoughtSignature: "SIGNED" }],
            },
            finishReason: "STOP",
          },
        ],
        usageMetadata: { promptTokenCount: 9 },
      },
    ],
    openai: [
      { type: "response.created", response: { id: "r", created_at: 1, model: "m" } },
      ...item(0, { type: "reasoning", id: "rs", encrypted_content: "SIGNED", summary: [] }),
      ...item(1, {
        type: "function_call",
        id: "fc",
        call_id: "c",
        name: "list_files",
        arguments: "{}",
        status: "completed",
      }),
      { type: "response.completed", response: { usage } },
    ],
    openrouter: [
      ...[{ text: "H" }, { text: "m." }, { signature: "SIGNED" }].map((piece) =>
        delta({ reasoning_details: [{ type: "reasoning.text", index: 0, ...piece }] }),
      ),
      {
        ...delta({ tool_calls: [toolCall] }, "tool_calls"),
        usage: { prompt_tokens: 9, completion_tokens: 9, cost: 0.25 },
      },
    ],
    "openai-compatible": [
      delta(
        { tool_calls: [{ ...toolCall, extra_content: { google: { thought_signature: "SIGNED" } } }] },
        "tool_calls",
      ),
    ],
  };

  test.each([
    ["anthropic", '{"type":"thinking","thinking":"Hm.","signature":"SIGNED"}'],
    ["google", '"thoughtSignature":"SIGNED"'],
    ["openai", '"encrypted_content":"SIGNED"'],
    ["openrouter", '[{"type":"reasoning.text","index":0,"text":"Hm.","signature":"SIGNED"}]'],
    ["openai-compatible", '"thought_signature":"SIGNED"'],
  ])("%s", async (api, signed) => {
    const { bodies, report } = await afterStream(api, STREAMS[api]);
    expect(bodies[1]).toContain(signed);
    expect(report.failure.kind).toBe("balance");
    if (api === "openrouter") expect(report.dollars).toBe(0.25);
  });
});
