// The embedder here is a stand-in on the loopback address. It runs no model.
import { createServer } from "node:http";
import { afterAll, beforeEach, expect, test } from "vitest";
import { embedding } from "../../tools/web/embed.ts";
import { Lab } from "../support/lab.ts";
import { quantitySignal } from "./signals.ts";

/** `old` and `new` tell lengths from times. `blunt` tells nothing apart. */
const VECTORS = { old: (long) => [long, 1 - long], new: (long) => [0, 1 - long, long], blunt: () => [1] };

let requests = [];
let misbehave: ((response) => void) | undefined;
const server = createServer(async (request, response) => {
  const { model, input } = JSON.parse((await request.toArray()).join(""));
  requests.push({ url: request.url, model, input, key: request.headers.authorization });
  if (misbehave) return misbehave(response);
  response.end(JSON.stringify({ data: [{ embedding: VECTORS[model](Number(input.includes('"base":"m"'))) }] }));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const url = `http://127.0.0.1:${server.address().port}/v1`;
afterAll(() => {
  server.closeAllConnections();
  server.close();
});
beforeEach(() => {
  [requests, misbehave] = [[], undefined];
});

/** The server is in this process, so the reducer must run beside it. */
async function reduce(lab, files = {}) {
  const { status, output } = await lab.write(files).start("reduce");
  expect(status, output).toBe(0);
  return output;
}

function labWith(...models) {
  const lab = Lab.init();
  lab.land({ "evidence/notes.txt": "Notes\n", "ledger.yaml": lab.read("ledger.yaml") + embedders(models) });
  return lab;
}

const embedders = (models) =>
  `consensus:\n  embedders:\n${models.map((model) => `    - { model: ${model}, url: "${url}" }\n`).join("")}`;

/** Two agree on a length, and a third gives a time. */
const answersTo = (correlation) =>
  Object.fromEntries(
    Object.entries({ claude: "1 m", codex: "100 cm", gemini: "1 s" }).map(([name, value]) => [
      `inbox/${name}.md`,
      quantitySignal(`ada/${name}`, value, { subject: undefined, correlation }, "SOME PROSE\n"),
    ]),
  );

test("signals get a vector from each of two embedders, and the switch can be made and undone", async () => {
  const lab = labWith("old");
  lab.env.GATEBOOK_EMBEDDER_KEY = "test-key";
  await reduce(lab, answersTo("first"));
  expect(requests[0]).toMatchObject({ url: "/v1/embeddings", model: "old", key: "Bearer test-key" });
  expect(JSON.stringify(requests)).not.toContain("PROSE");
  expect(lab.json("decide", "first").groups).toMatchObject([{ result: "merged" }, { result: "degraded" }]);
  expect(lab.json("embeddings", "compare").error.rule).toBe("one-embedder");

  lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace(embedders(["old"]), embedders(["old", "new"])) });
  expect(lab.json("embeddings", "switch").error.message).toContain("no pair of signals");
  await reduce(lab, answersTo("second"));
  expect(lab.read("signals/G004.md")).toMatch(/model: old.*model: new/s);
  expect(JSON.stringify(lab.entries())).not.toContain('"vector"');
  expect(lab.json("embeddings", "compare")).toMatchObject({ signals: 3, pairs: 1, agreement: 1, canSwitch: true });

  const decisions = lab.json("history").decisions;
  for (const [action, model] of Object.entries({ switch: "new", undo: "old" })) {
    lab.ok("embeddings", action);
    lab.ok("reduce");
    expect(lab.ok("embeddings", "compare")).toContain(`grouped by ${model}`);
    // Those from before the new model have no vector from it, and stay together.
    expect(lab.json("history").decisions).toEqual(decisions);
  }
  expect(lab.read("ledger.yaml")).toContain("# These are the defaults");
  expect(lab.json("verify", "--replay").ok).toBe(true);
});

test("a model that groups otherwise cannot be switched to, by the command or by hand", async () => {
  const lab = labWith("old", "blunt");
  await reduce(lab, answersTo("first"));
  expect(lab.json("embeddings", "compare")).toMatchObject({ pairs: 3, shared: 1, canSwitch: false });
  expect(lab.json("embeddings", "switch").error.rule).toBe("embeddings-differ");
  expect(lab.json("embeddings", "undo").error.rule).toBe("no-switch");
  lab.write({ "ledger.yaml": `${lab.read("ledger.yaml")}  groupBy: blunt\n` });
  expect(lab.run("reduce").output).toContain("old and blunt agree on 1 of 3 pairs, and switching needs 95%");
});

test("an embedder that is down is asked once, and each signal lands and stands alone, with the reason", async () => {
  const lab = labWith("old");
  misbehave = (response) => response.writeHead(503).end("Loading the model");
  expect(await reduce(lab, answersTo("first"))).toContain("the embedder old gave no vector");
  expect(requests).toHaveLength(1);
  expect(lab.json("decide", "first").groups.map(({ result }) => result)).toEqual(Array(3).fill("degraded"));
  expect(lab.ok("decide", "G001")).toContain("it has no subject and the embedder old was down, so it stands alone");

  const named = ["claude", "codex"].map((name) => [`inbox/${name}.md`, quantitySignal(`ada/${name}`, "1 m")]);
  await reduce(lab, Object.fromEntries(named));
  expect(lab.json("decide", "thing").result).toBe("merged");
  expect(lab.json("verify", "--replay").ok).toBe(true);
});

test.each([
  ["never answers", () => {}],
  ["hangs up", (response) => response.destroy()],
  ["answers with a page", (response) => response.end("<html>")],
  ["answers with null", (response) => response.end("null")],
  ["gives no numbers", (response) => response.end('{ "data": [{ "embedding": ["1"] }] }')],
  ["redirects", (response) => response.writeHead(307, { location: `${url}/elsewhere` }).end()],
])("one that %s is down", async (_, behaviour) => {
  misbehave = behaviour;
  expect(
    await embedding({ keyFor: () => undefined, onFault: () => {} })({ model: "old", url, seconds: 1 }, "text"),
  ).toBeUndefined();
  expect(requests.length).toBeLessThanOrEqual(1);
});

test("a refused key is said to be refused, and not shown", async () => {
  const lab = labWith("old");
  lab.env.GATEBOOK_EMBEDDER_KEY = "test-key";
  misbehave = (response) => response.writeHead(401).end("Wrong key: test-key");
  const output = await reduce(lab, answersTo("first"));
  expect(output).toContain("The embedder old answers 401: it refuses the key in GATEBOOK_EMBEDDER_KEY.");
  expect(output).not.toContain("test-key");
});

test.each([
  ["[OWN_KEY]", "Bearer own-key"],
  ["[]", undefined],
  ["[GITHUB_TOKEN]", undefined],
])("with env: %s it is sent %s", async (env, key) => {
  const lab = labWith("old");
  lab.land({ "ledger.yaml": lab.read("ledger.yaml").replace("model: old,", `model: old, env: ${env},`) });
  Object.assign(lab.env, { GATEBOOK_EMBEDDER_KEY: "test-key", OWN_KEY: "own-key", GITHUB_TOKEN: "forge-token" });
  await reduce(lab, answersTo("first"));
  expect(requests.map((request) => request.key)).toEqual([key, key, key]);
});

test("an address from elsewhere gets no key until the host confirms it", async () => {
  const lab = labWith("old");
  lab.env.GATEBOOK_EMBEDDER_KEY = "test-key";
  const other = lab.clone({ from: lab.publish() });
  other.land({ "ledger.yaml": other.read("ledger.yaml").replace("/v1", "/v2") });
  expect(await reduce(lab, answersTo("first"))).toContain("a commit from elsewhere has changed where its key goes");
  expect(requests).toEqual([]);
  lab.ok("confirm", "--yes");
  await reduce(lab, answersTo("second"));
  expect(requests[0]).toMatchObject({ url: "/v2/embeddings", key: "Bearer test-key" });
});
