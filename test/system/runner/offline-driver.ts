// Runs inside a network namespace: starts the scripted provider there, and then one command against it.
// Its standard input is a `Plan`, and its standard output an `Outcome`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { dirname } from "node:path";
import { json, text } from "node:stream/consumers";
import { type Answer, type Provider, startProvider } from "../../support/provider.ts";

/** Stands for the provider's address in a plan's variables and files. */
const ADDRESS = "http://provider";

export interface Plan {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
  /** Written first, by absolute path. */
  files: Record<string, string>;
  /** One for each call. The last is given again and again. A null never comes. */
  answers: (Answer | null)[];
}

export interface Outcome extends Pick<Provider, "requests" | "bills"> {
  status: number | null;
  stdout: string;
  stderr: string;
}

if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("This must run with no network but loopback.");

const plan = (await json(process.stdin)) as Plan;
const provider = await startProvider((_, index) => {
  return plan.answers[Math.min(index, plan.answers.length - 1)] ?? new Promise(() => {});
});
// Something to fetch. The namespace is new, so the port is free.
createServer((_, response) => response.end("A page on loopback"))
  .listen(8080, "127.0.0.1")
  .unref();
const { files, env }: Plan = JSON.parse(JSON.stringify(plan).replaceAll(ADDRESS, provider.url));
for (const [path, content] of Object.entries(files)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
const [program = "", ...args] = plan.argv;
const child = spawn(program, args, { cwd: plan.cwd, env });
child.stdin.end(plan.input);
const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
await provider.close();
const { requests, bills } = provider;
console.log(JSON.stringify({ status, stdout, stderr, requests, bills } satisfies Outcome));
