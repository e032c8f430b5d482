// An engine's smallest call, started as a shift would be but in an empty folder.
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Engine } from "../../core/generated/types.ts";
import { LEDGER_SUBJECT } from "../../core/ids.ts";
import { shortened } from "../../core/wording.ts";
import { type Attempt, engineName } from "../../core/work.ts";
import { endOfAttempt } from "../../engines/attempt.ts";
import { secretsOf } from "../../engines/environment.ts";
import { launchOf } from "../../engines/launch.ts";
import { readReport } from "../../engines/read-report.ts";
import { OUTPUT_FILE } from "../../engines/watch.ts";
import { statOf } from "../../git/worktree.ts";
import { charge } from "../../planner/bills.ts";
import { withoutRest } from "../../planner/run-state.ts";
import { now } from "../../store/clock.ts";
import type { RunRef } from "../../store/run-ref.ts";
import { withoutSecrets } from "../secrets.ts";
import { startEngine } from "../start-engine.ts";

const SECONDS = 90;

/** The outcome is `noop` if the engine answered. What it cost is charged to the ledger, and an answer ends its rest. */
export async function probe(
  engine: Engine,
  root: string,
  runRef: RunRef,
  dollars?: number,
): Promise<{ attempt: Attempt; said?: string }> {
  const top = mkdtempSync(join(tmpdir(), "gatebook-probe-"));
  const [folder, cwd] = [join(top, "attempt"), join(top, "empty")];
  try {
    mkdirSync(cwd);
    const start = now();
    startEngine(engine, {
      root,
      folder,
      cwd,
      prompt: "Reply with OK.\n",
      seconds: SECONDS,
      dollars,
      variables: { GATEBOOK_PROBE: "1" },
    });
    const ending = await endOfAttempt(folder);
    const { said, ...reported } = await readReport(folder, engine);
    const hasAnswered =
      ending.how === "exited" && ending.status === 0 && !ending.limited && !reported.failure && !reported.cutOff;
    const name = engineName(engine);
    const attempt: Attempt = {
      engine: name,
      agent: engine.agent,
      outcome: hasAnswered ? "noop" : "failed-fast",
      start,
      end: now(),
      ...reported,
    };
    const job = { id: `doctor-${randomBytes(6).toString("hex")}`, cell: { subject: LEDGER_SUBJECT, role: "doctor" } };
    await runRef.update((run) => charge(hasAnswered ? withoutRest(run, name) : run, job, [attempt]));
    const words = said ?? ending.fault ?? lastLineOf(join(folder, OUTPUT_FILE));
    return {
      attempt,
      said: shortened(withoutSecrets(words, secretsOf(launchOf(engine, root).declared, process.env)), 300),
    };
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}

function lastLineOf(file: string): string {
  return statOf(file) ? (readFileSync(file, "utf8").trim().split("\n").at(-1) ?? "") : "";
}
