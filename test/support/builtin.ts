// The built-in engine against the scripted provider.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { launchOf } from "../../tools/engines/launch.ts";
import { eventsIn } from "../../tools/engines/transcript.ts";
import { scratch } from "./lab.ts";
import { type Script, startProvider, type Wire } from "./provider.ts";

export const KEY = "made-up-key-0123456789";
export const RECORD = "ledger/inbox/record.md";
export const PRICE = { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 };
export const WIRES: Wire[] = ["anthropic", "chat", "responses", "google"];

const APIS = { anthropic: "anthropic", chat: "openai-compatible", responses: "openai", google: "google" };

export const call = (name: string, args = {}) => ({ calls: [{ name, args }] });
export const write = (content: string, path = RECORD) => call("write_file", { path, content });
/** These answers in turn, and then a last word. */
export const inTurn =
  (...answers): Script =>
  (request, index) =>
    (typeof answers[index] === "function" ? answers[index](request) : answers[index]) ?? { text: "Done." };

export const dollarsOf = ({ inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens }) =>
  ((inputTokens - cacheReadTokens - cacheWriteTokens) * 2 +
    cacheReadTokens * 0.2 +
    cacheWriteTokens * 2.5 +
    outputTokens * 10) /
  1e6;

export async function scriptedEngine(wire: Wire, script: Script, fields = {}) {
  const provider = await startProvider(script);
  onTestFinished(() => provider.close());
  const url = `${provider.url}/v1${wire === "responses" ? "/responses" : ""}`;
  const engine = { agent: "ada/claude", api: APIS[wire], model: "m", url, env: ["LAB_KEY"], price: PRICE, ...fields };
  return { provider, engine };
}

/** Starts the engine's process as a runner would, on a copy of `template`. */
export function startEngine(
  engine,
  template: string | undefined,
  env = {},
  [node, ...args] = launchOf(engine, "").argv,
) {
  const [folder, root] = [scratch(), scratch()];
  if (template) cpSync(template, root, { recursive: true });
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const child = spawn(node, args, {
    cwd: root,
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      USERPROFILE: folder,
      LAB_KEY: KEY,
      GATEBOOK_REPORT: join(folder, "report.json"),
      ...env,
    },
  });
  child.stdin.on("error", () => {}).end(template && readFileSync(join(root, "PACK.md")));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const ended = once(child, "close").then(([status]) => ({
    status,
    output,
    root,
    report: JSON.parse(read("report.json")),
    events: eventsIn(read("transcript.jsonl")),
  }));
  return { child, ended };
}
