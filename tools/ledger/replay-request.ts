// What it takes to replay an anchor, or why it cannot be replayed as it is written.
import type { Problem } from "../core/diagnostic.ts";
import type { Policy, PowerAnchor, RefetchAnchor } from "../core/generated/types.ts";
import { hostOf, isAllowedHost } from "../core/hosts.ts";
import { inputsOf, type ReplayedAnchor } from "../core/inputs.ts";
import { own } from "../core/json.ts";
import type { ReplayRequest } from "../core/replay.ts";
import type { CoreState } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { digestOf } from "../log/digest.ts";

type Refuse = (field: string, problem: Problem) => void;
type Files = Pick<CoreState, "files" | "spellings">;

/** Gives every reason through `refuse`, with a pointer into the anchor, and then gives nothing. */
export function requestFor(
  anchor: ReplayedAnchor,
  policy: Policy,
  state: Files,
  refuse: Refuse,
): ReplayRequest | undefined {
  const problems: [string, Problem][] = [];
  const report: Refuse = (field, problem) => problems.push([field, problem]);
  const runtime = runtimeOf(anchor, policy, report);
  const inputs = inputsOf(anchor).map((input, index) => ({ ...input, field: `/inputs/${index}` }));
  const named = [
    ...(anchor.code ? [{ name: anchor.code, field: "/code" }] : []),
    ...inputs.filter(({ sha256 }) => !sha256),
    ...(runtime && runtime !== "javascript" && runtime.lock ? [{ name: runtime.lock, field: "/runtime" }] : []),
  ];
  const files = Object.fromEntries(
    named.map(({ name, field }) => [name, digestOfEvidence(name, state, (problem) => report(field, problem))]),
  );
  const addresses = anchor.kind === "refetch" ? [{ url: anchor.url, field: "/url" }] : inputs.filter(({ url }) => url);
  for (const { url = "", field } of addresses) checkAddress(url, policy, (problem) => report(field, problem));
  if (anchor.kind === "power") checkThreshold(anchor, report);
  if (anchor.kind === "refetch") checkTest(anchor, report);
  for (const [field, problem] of problems) refuse(field, problem);
  if (problems.length) return undefined;

  const { allowedHosts, limits, sandbox } = policy;
  const [MiB, seconds] =
    anchor.kind === "refetch" ? [limits.snapshotMiB, limits.fetchSeconds] : [limits.inputMiB, limits.downloadSeconds];
  // The limits are named one by one, so that a setting added by a later release cannot change an old key.
  const bounds = {
    seconds: sandbox.seconds,
    memoryMiB: sandbox.memoryMiB,
    outputKiB: sandbox.outputKiB,
    processes: sandbox.processes,
  };
  const request = {
    anchor,
    files,
    runtime,
    limits: bounds,
    ...(addresses.length && { fetching: { allowedHosts, MiB, seconds } }),
  };
  return { key: digestOf(request), ...request };
}

function runtimeOf(
  { code, runtime: name }: ReplayedAnchor,
  { runtimes }: Policy,
  report: Refuse,
): ReplayRequest["runtime"] {
  if (!code) return null;
  const extension = code.slice(code.lastIndexOf(".") + 1).toLowerCase();
  const named = runtimes.find((each) =>
    name ? each.name === name : each.extensions?.some((typed) => typed.replace(".", "") === extension),
  );
  if (named) return named;
  if (name ? name === "javascript" : /^[cm]?js$/.test(extension)) return "javascript";
  report(name ? "/runtime" : "/code", {
    rule: "no-runtime",
    message: name ? `there is no runtime "${name}"` : `no runtime is the default for ${code}`,
    mend: `Set \`runtime\` to ${listed(["javascript", ...runtimes.map((each) => each.name)], "or")}, or ask an owner to add one to \`runtimes\` in ledger.yaml.`,
  });
  return null;
}

function digestOfEvidence(path: string, { files, spellings }: Files, refuse: (problem: Problem) => void): string {
  const file = path.startsWith("evidence/") ? files.get(path) : undefined;
  if (file && !file.redacted) return file.sha256;
  const evidence = spellings.values().filter((spelt) => !spelt.endsWith("/"));
  const meant = file ? undefined : (evidence.find((spelt) => spelt.endsWith(`/${path}`)) ?? likeliest(path, evidence));
  refuse({
    rule: "unknown-file",
    message: file ? `${path} has been redacted` : `there is no evidence file ${path}`,
    mend: meant ? `Did you mean ${meant}?` : "Add the file under ledger/evidence/, and name it from `evidence/` on.",
  });
  return "";
}

function checkAddress(url: string, { allowedHosts }: Policy, refuse: (problem: Problem) => void): void {
  const host = hostOf(url);
  if (host && isAllowedHost(host, allowedHosts) && !/^\w+:\/\/[^/]*@/.test(url)) return;
  refuse({
    rule: "host-not-allowed",
    message:
      host && !isAllowedHost(host, allowedHosts)
        ? `${host} is not an allowed host`
        : "this is not a plain address, with no user or password",
    mend: "Use one of `allowedHosts` in ledger.yaml, or ask an owner to add this one.",
  });
}

function checkThreshold({ needs, expect }: PowerAnchor, report: Refuse): void {
  const bounded = needs.atLeast !== undefined || needs.atMost !== undefined;
  if (bounded && typeof own(expect, needs.fact) === "number") return;
  report("/needs", {
    rule: "bad-threshold",
    message: bounded ? `\`expect\` has no number called ${needs.fact}` : "`needs` has no `atLeast` or `atMost`",
    mend: "Write it as `expect: { power: 0.06 }` with `needs: { fact: power, atLeast: 0.8 }`.",
  });
}

function checkTest({ quote, sha256, code, expect }: RefetchAnchor, report: Refuse): void {
  if ([quote?.trim(), sha256, code].filter(Boolean).length === 1 && Boolean(code) === Boolean(expect)) return;
  report("/kind", {
    rule: "bad-refetch",
    message: "a `refetch` anchor has one test of its page",
    mend: "Give `quote`, or `sha256`, or `code` with `expect`.",
  });
}
