// What it takes to replay an anchor, or why it cannot be replayed as it is written.
import type { Problem } from "../core/diagnostic.ts";
import type { FigureField, Policy, PowerAnchor, RefetchAnchor, RerunAnchor } from "../core/generated/types.ts";
import { inputsOf, type ReplayedAnchor } from "../core/inputs.ts";
import { own } from "../core/json.ts";
import { checkAddress, digestOfEvidence, type Files } from "../core/named-inputs.ts";
import type { ReplayRequest } from "../core/replay.ts";
import { listed } from "../core/wording.ts";
import { digestOf } from "../log/digest.ts";

type Refuse = (field: string, problem: Problem) => void;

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
    ...(anchor.kind === "test" ? (anchor.uses ?? []).map((name, index) => ({ name, field: `/uses/${index}` })) : []),
    ...(anchor.kind === "test" && anchor.control?.with ? [{ name: anchor.control.with, field: "/control/with" }] : []),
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

/** A figure's code runs as that of a `rerun` does, and nothing is expected of it. */
export function asAnchor({ code, inputs = [], runtime }: FigureField): RerunAnchor {
  return { kind: "rerun", code, inputs, ...(runtime && { runtime }), sha256: "" };
}

export function forFigure(request: ReplayRequest, { plot }: FigureField): ReplayRequest {
  return { ...request, plot, key: digestOf({ key: request.key, plot }) };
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
