import { DEFAULT_POLICY } from "../../core/generated/default-policy.ts";
import type { Engine, Policy } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import { counted } from "../../core/wording.ts";
import { engineName } from "../../core/work.ts";
import { launchOf, shellWord } from "../../engines/launch.ts";
import { cellInWords } from "../../planner/cell.ts";
import { plan } from "../../planner/plan.ts";
import { estimateInWords, estimateOf } from "../../report/estimate.ts";
import { costInWords, spendOf } from "../../report/spend.ts";
import { planOptions, type RunOptions, run as work } from "../../runner/run.ts";
import { openRepository } from "../../store/branch.ts";
import { now } from "../../store/clock.ts";
import { openLedger } from "../../store/open.ts";
import { lastSeenRun } from "../../store/run-ref.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { LiveView, NOTHING_LANDED } from "../live-view.ts";
import { oneLine } from "../terminal.ts";

type Flags = Pick<RunOptions, "only" | "once" | "wake"> & {
  dryRun?: boolean;
  submit?: boolean;
  strict?: boolean;
  shifts?: string;
  k?: string;
};

const STOPS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function run({ dir, options: { dryRun, submit, strict, ...flags }, json }: Call<Flags>): Promise<Reply> {
  const options = { ...flags, shifts: countOf("--shifts", flags.shifts), k: countOf("--k", flags.k, 256) };
  const guest = submit ? await import("../../runner/guest-context.ts") : undefined;
  if (dryRun) return whatWouldStart(dir, options, guest?.guestEngines());
  const success = guest ? "submitted" : "landed";
  const view = new LiveView(json ? process.stderr : process.stdout, policyForNames(dir), success);
  const interruption = new AbortController();
  const stop = (): void => {
    if (!interruption.signal.aborted)
      view.show({ type: "notice", message: "Stopping the workers, and keeping their work." });
    interruption.abort();
  };
  for (const signal of STOPS) process.on(signal, stop);
  try {
    const report = await (guest?.runAsGuest ?? work)(dir, {
      ...options,
      signal: interruption.signal,
      onEvent: (event) => view.show(event),
    });
    const landed = report.cells.filter(({ outcome }) => outcome === "landed").length;
    const spend = spendOf(report.cells.flatMap(({ attempts }) => attempts));
    const cost = spend.inputTokens ? ` Cost: ${costInWords(spend)}.` : "";
    const isFruitless = !!strict && report.cells.length > 0 && landed === 0;
    const ending = `${oneLine(report.ended)}${isFruitless ? ` ${NOTHING_LANDED}` : ""}`;
    const text = `${counted(report.cells.length, "cell")} worked, ${landed} ${success}.${cost} ${ending}`;
    const cells = report.cells.map((cell) => (cell.outcome === "landed" ? { ...cell, outcome: success } : cell));
    return { json: { ...report, cells, spend }, text, failed: interruption.signal.aborted || isFruitless };
  } finally {
    view.close();
    for (const signal of STOPS) process.off(signal, stop);
  }
}

/** A run works from the ledger's branch, so files on disk that cannot be read must not stop it. */
function policyForNames(dir: string): Policy {
  try {
    return policyOf(openLedger(dir).state);
  } catch {
    return DEFAULT_POLICY;
  }
}

function whatWouldStart(dir: string, options: RunOptions, own?: { folder: string; engines: Engine[] }): Reply {
  const { root, state } = openLedger(dir);
  const repository = openRepository(root);
  const planning = planOptions(state, own ? { root: own.folder } : { root, host: repository }, options, own?.engines);
  const seen = lastSeenRun(repository);
  const batch = plan(state, options.wake ? { ...seen, rests: {} } : seen, now(), planning);
  const cells = batch.cells
    .flatMap((cell) => {
      const engine: Engine | undefined = planning.engines?.find((each) => engineName(each) === cell.engine);
      return engine ? { ...cell, argv: launchOf(engine, own?.folder ?? root).argv } : [];
    })
    .slice(0, options.shifts);
  const lines = cells.flatMap((cell) => [
    `${cellInWords(policyOf(state), cell)}: ${cell.route.map(({ engine }) => engine).join(", then ")}`,
    `  ${cell.argv.map((word) => (/^[\w./,=-]+$/.test(word) ? word : shellWord(word))).join(" ")}`,
  ]);
  const estimate = estimateOf(state, seen, cells, now());
  const headline = `${counted(cells.length, "cell")} would start.${batch.stopped ? ` Spending stops: ${batch.stopped}.` : ""}`;
  return { json: { cells, estimate }, text: [headline, ...lines, estimateInWords(estimate)].map(oneLine).join("\n") };
}
