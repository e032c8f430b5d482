// What this machine lacks to run a ledger, found by trying each thing.
import { GatebookError } from "../../core/diagnostic.ts";
import { keysOf, policyOf } from "../../core/state.ts";
import type { State } from "../../ledger/state.ts";
import { openRepository } from "../../store/branch.ts";
import { requireKeys } from "../../store/keys.ts";
import { openLedger } from "../../store/open.ts";
import { whyLeftOut } from "../left-out.ts";
import { tryCatalogues } from "./catalogues.ts";
import { checkEngines } from "./engines.ts";
import { checkFamilies } from "./families.ts";
import { trySandboxes } from "./sandboxes.ts";
import { missing, ok, type Verdict } from "./verdict.ts";

export interface MachineCheck extends Verdict {
  topic: "key" | "engines" | "families" | "sandbox" | "catalogues";
}

export interface DoctorOptions {
  /** Calls no engine and no catalogue. */
  offline?: boolean;
  /** Told what is about to be sent and paid for. */
  announce(message: string): void;
}

export async function checkMachine(dir: string, { offline, announce }: DoctorOptions): Promise<MachineCheck[]> {
  const { root, state } = openLedger(dir);
  const machine = { root, host: openRepository(root) };
  const atHand = policyOf(state).engines.filter((engine) => !whyLeftOut(engine, machine));
  const key = checkKey(state);
  // The engines are the host's. In a guest's clone they would run on the guest's keys.
  const mayCall = !offline && key.level === "ok";
  const verdicts: Record<MachineCheck["topic"], Verdict[]> = {
    key: [key],
    engines: await checkEngines(state, machine, mayCall ? announce : undefined),
    families: checkFamilies(state, atHand.length > 0 ? atHand : policyOf(state).engines),
    sandbox: await trySandboxes(state, atHand),
    catalogues: offline ? [] : await tryCatalogues(state, machine.host),
  };
  return Object.entries(verdicts).flatMap(([topic, found]) =>
    found.map((each) => ({ topic, ...each }) as MachineCheck),
  );
}

function checkKey(state: State): Verdict {
  try {
    requireKeys(keysOf(state).key);
    return ok("This machine holds the ledger key.");
  } catch (error) {
    if (!(error instanceof GatebookError)) throw error;
    return missing(error.problem.message, error.problem.mend);
  }
}
