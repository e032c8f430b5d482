import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Constrainer } from "../../tools/consensus/in-memory.ts";
import { subscribe } from "../../tools/store/subscribe.ts";
import { Lab } from "../support/lab.ts";
import { AGENTS, constrainerFor, quantitySignal, signal } from "./signals.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const told = (event) => (event.type === "signal" ? event.signal.id : `${event.decision.id} ${event.decision.result}`);

test("the manual's program prints what the manual says", () => {
  const [, program, printed] = /```js\n(.*?)```\n\n```text\n(.*?)```/s.exec(
    readFileSync(`${ROOT}docs/consensus.md`, "utf8"),
  );
  const options = { cwd: ROOT, input: program, env: {}, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(printed);
});

test("blue agrees with #0000CC only once a mapping joins their schemas", async () => {
  const constrainer = await constrainerFor({ type: "color" });
  await constrainer.registerSchema("pixel@1", {
    required: ["hex"],
    properties: { hex: { "x-fact": { type: "color" } } },
  });
  await constrainer.ingest(signal("ada/claude", "blue"));
  const { decision } = await constrainer.ingest(
    signal("bo/codex", 0, { schema: "pixel@1", facts: { hex: "#0000CC" } }),
  );
  expect(decision.result).toBe("escalated");
  expect(() => constrainer.registerMapping({ from: "fact@1", to: "pixel@1", facts: { it: "rgb" } })).toThrow(
    "no fact rgb",
  );
  constrainer.registerMapping({ from: "fact@1", to: "pixel@1", facts: { it: "hex" } });
  expect(constrainer.constrain("thing")).toMatchObject({
    result: "merged",
    facts: { it: "#0000cc" },
    supersedes: ["D002"],
  });
});

test("a mapping converts units", async () => {
  const constrainer = await constrainerFor({ type: "quantity", unit: "Mpc" });
  const far = { "x-fact": { type: "quantity", unit: "kpc" } };
  await constrainer.registerSchema("other@1", { required: ["far"], properties: { far } });
  constrainer.registerMapping({ from: "other@1", to: "fact@1", facts: { far: "it" } });
  await constrainer.ingest(signal("ada/claude", 6.401));
  const { decision } = await constrainer.ingest(signal("bo/codex", 0, { schema: "other@1", facts: { far: 6400 } }));
  expect(decision.facts).toEqual({ it: 6.4 });
});

test("subscribers hear of signals and decisions in the order of the calls, until they leave", async () => {
  const constrainer = await constrainerFor({ type: "number" });
  const heard = [];
  const leave = constrainer.subscribe((event) => heard.push(told(event)));
  await Promise.all(Object.keys(AGENTS).map((agent) => constrainer.ingest(signal(agent, 1))));
  leave();
  await constrainer.ingest(signal("ada/claude", 2));
  expect(heard).toEqual(["G001", "D001 escalated", "G002", "D002 merged", "G003"]);
});

test("what a program does to what it gave or got changes nothing", async () => {
  const constrainer = await constrainerFor({ type: "array" });
  const given = signal("ada/claude", [1]);
  const landing = constrainer.ingest(given);
  given.facts.it.push(2);
  (await landing).signal.facts.it.push(3);
  expect((await constrainer.ingest(signal("bo/codex", [1]))).decision.facts).toEqual({ it: [1] });
});

test("evidence expires by the program's clock", async () => {
  let now = "2026-07-01T09:00:00Z";
  const options = { clock: () => now, policy: { stores: { feed: { days: 1 } } } };
  const constrainer = await constrainerFor({ type: "number" }, options);
  constrainer.addEvidence("evidence/feed/a.txt", "1");
  await constrainer.ingest(signal("ada/claude", 1, { evidence: [{ kind: "file", id: "evidence/feed/a.txt" }] }));
  expect((await constrainer.ingest(signal("bo/codex", 1))).decision.result).toBe("merged");
  now = "2026-07-02T09:00:00Z";
  expect(constrainer.constrain("thing").audit.signals[0].leftOut).toContain("expired at 2026-07-02T09:00:00Z");
});

test.each([
  [{ agent: "ed/grok" }, "unknown-agent"],
  [{ confidence: 2 }, "out-of-range"],
  [{ subjcet: "x" }, "unknown-key"],
  [{ schema: "fact@2" }, "unknown-schema"],
  [{ facts: { it: "many" } }, "bad-fact"],
  [{ evidence: [{ kind: "file", id: "evidence/none.txt" }] }, "evidence-missing"],
])("a signal with %j is refused as %s, and leaves nothing", async (fields, rule) => {
  const constrainer = await constrainerFor({ type: "number" });
  expect(await constrainer.ingest(signal("ada/claude", 1, fields))).toMatchObject({ problems: [{ rule }] });
  expect(constrainer.constrain("thing")).toBeUndefined();
});

test("a resolver gets the program's own values and options, and one that throws lands nothing", async () => {
  const constrainer = new Constrainer({ agents: AGENTS });
  constrainer.registerResolver("residue", {
    canonical(given) {
      if (typeof given !== "number") throw new Error("it is no number");
      return given;
    },
    agree: (a, b, { options }) => BigInt(a - b) % BigInt(options.modulus) === 0n,
  });
  const it = { "x-fact": { type: "residue", options: { modulus: 7 } } };
  await constrainer.registerSchema("fact@1", { required: ["it"], properties: { it } });
  constrainer.addEvidence("evidence/notes.txt", "");
  await constrainer.ingest(signal("ada/claude", 10));
  expect((await constrainer.ingest(signal("bo/codex", "3"))).problems[0].message).toContain("it is no number");
  await expect(constrainer.ingest(signal("bo/codex", 0.5))).rejects.toThrow(RangeError);
  const landed = await constrainer.ingest(signal("bo/codex", 3));
  expect(landed).toMatchObject({ signal: { id: "G002" }, decision: { id: "D002", facts: { it: 3 } } });
  expect(() => constrainer.registerResolver("sky", {})).toThrow("already in use");
});

test("a wrong setting or schema is named", async () => {
  expect(() => new Constrainer({ agents: AGENTS, policy: { budget: 17 } })).toThrow("consensus.budget");
  await expect(constrainerFor({ type: "quantity", unit: "blobs" })).rejects.toThrow("blobs");
});

test("a program can follow a ledger that another process writes", async () => {
  const lab = Lab.init();
  lab.land({ "evidence/notes.txt": "Notes\n", "inbox/a.md": quantitySignal("ada/claude", "1 m") });
  const stop = new AbortController();
  const [all, fresh] = [0, undefined].map((since) => subscribe(lab.dir, { since, signal: stop.signal }));
  lab.land({ "inbox/a.md": quantitySignal("ada/codex", "100 cm") });
  const next = async (events, count) => {
    const heard = [];
    while (heard.length < count) heard.push(told((await events.next()).value));
    return heard;
  };
  expect(await next(all, 4)).toEqual(["G001", "D001 escalated", "G002", "D002 merged"]);
  expect(await next(fresh, 2)).toEqual(["G002", "D002 merged"]);
  stop.abort();
  expect((await fresh.next()).done).toBe(true);
});

test("of more than 32 sources, a crowd of one family cannot take another family's seat, whichever speaks first", async () => {
  const crowd = Array.from({ length: 32 }, (_, index) => `p${10 + index}/claude`);
  const agents = { ...Object.fromEntries(crowd.map((agent) => [agent, "anthropic"])), "zed/codex": "openai" };
  const constrainer = await constrainerFor({ type: "number" }, { agents });
  for (const agent of [...crowd.toReversed(), "zed/codex"]) await constrainer.ingest(signal(agent, 1));
  const { result, audit } = constrainer.constrain("thing");
  expect(result).toBe("merged");
  expect(audit.signals.filter(({ leftOut }) => leftOut).map(({ source }) => source)).toEqual(["p41:anthropic"]);
});
