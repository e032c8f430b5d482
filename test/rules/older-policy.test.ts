import { expect, test } from "vitest";
import { policyOf, rulesOf } from "../../tools/core/state.ts";
import { auditFile } from "../../tools/ledger/audit.ts";
import { fold } from "../../tools/ledger/state.ts";
import { MemoryLab } from "../support/memory-lab.ts";

test("a policy logged before some settings existed gets their defaults, and still matches its file", async () => {
  const lab = await MemoryLab.open();
  const entries = structuredClone(lab.entries);
  const logged = entries.find(({ kind }) => kind === "policy");
  const audit = () => auditFile(logged, lab.files.get("ledger.yaml"), policyOf(lab.state).limits, rulesOf(lab.state));
  delete logged.data.referee;
  delete logged.data.conveyor.repairs;
  expect(policyOf(fold(entries))).toEqual(policyOf(lab.state));
  expect(audit()).toBeUndefined();
  logged.data.conveyor.seedCap = 7;
  expect(audit()).toBe("the log's data.conveyor.seedCap is not what this file says");
});
