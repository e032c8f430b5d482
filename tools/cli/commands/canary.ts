import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseDocument } from "yaml";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import type { CanaryPlan, Limits } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import { hoursAfter } from "../../core/time.ts";
import { readYaml } from "../../records/policy.ts";
import { type AnyRecord, writeRecord } from "../../records/record.ts";
import { readTime } from "../../records/time.ts";
import { planCommitment } from "../../referee/canary.ts";
import { agentFor, nextInboxPath, writeNew } from "../../store/blank.ts";
import { now } from "../../store/clock.ts";
import { fromRoot } from "../../store/log-files.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import { isWithin } from "../../system/paths.ts";
import type { Call, Reply } from "../command.ts";
import { readNamedFile } from "../named-file.ts";

const USUAL_DAYS = 30;

export function run({ dir, args: [step = "", name = ""], options }: Call<{ as?: string; due?: string }>): Reply {
  if (step !== "commit" && step !== "reveal")
    throw wrongCall(
      `"${step}" is not a step.`,
      "Run `gatebook canary commit <plan>`, and later `gatebook canary reveal <plan>`.",
    );
  const ledger = openLedger(dir);
  const [file, agent] = [resolve(dir, name), agentFor(ledger, options.as)];
  const record: AnyRecord =
    step === "commit"
      ? { kind: "canary", agent, due: dueDate(options.due), commitment: planCommitment(salted(ledger, file)) }
      : { kind: "reveal", agent, plan: readPlan(file, policyOf(ledger.state).limits) };
  const path = nextInboxPath(ledger.root, record.kind);
  writeNew(ledger.root, path, writeRecord(record, ""));
  const next =
    step === "commit"
      ? `Reduce it, keep ${file} unchanged, and then post its claims as usual.`
      : "Reduce it to see the rates.";
  return { json: { file: fromRoot(path) }, text: `Wrote ${fromRoot(path)}\n${next}` };
}

function salted({ root, state }: Ledger, file: string): CanaryPlan {
  if (isWithin(root, file))
    throw wrongCall(
      `${file} is in the repository, where agents can read it.`,
      "Keep the plan elsewhere until the reveal.",
    );
  const plan = readPlan(file, policyOf(state).limits);
  if (plan.salt) return plan;
  const salt = randomBytes(16).toString("hex");
  const document = parseDocument(readFileSync(file, "utf8"), { schema: "failsafe" });
  document.set("salt", salt);
  writeFileSync(file, String(document));
  return { ...plan, salt };
}

function readPlan(file: string, limits: Limits): CanaryPlan {
  const bytes = readNamedFile(file, limits.recordKiB, "Name a YAML file with `caught` and `claims`.");
  const { data, diagnostics } = readYaml<CanaryPlan>("canary-plan", file, bytes, limits);
  const fault = diagnostics.find(({ level }) => level === "error");
  if (fault) throw new GatebookError(fault);
  return data as CanaryPlan;
}

function dueDate(typed: string | undefined): string {
  const read = readTime(typed ?? hoursAfter(now(), USUAL_DAYS * 24));
  if ("fault" in read) throw wrongCall(read.fault, "Write it as --due 2026-09-01.");
  return read.time;
}
