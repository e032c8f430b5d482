import { availableParallelism } from "node:os";
import { expect, test, vi } from "vitest";
import { startSecondThread } from "../../tools/audit/second-thread.ts";
import { leafOf } from "../../tools/ledger/lines.ts";
import { filesOnDisk } from "../../tools/store/open.ts";
import { Writer } from "../../tools/writer/writer.ts";
import { Lab } from "../support/lab.ts";
import { seeds } from "../support/snapshot.ts";

test.runIf(availableParallelism() > 1)("a second thread confirms a long log, and hides no false decision", async () => {
  const lab = Lab.init();
  lab.land(seeds(2000));
  const leaves = lab.entries().map((entry) => leafOf(entry));
  const thread = startSecondThread(lab.dir, filesOnDisk(lab.dir));
  expect([await thread.confirms(leaves), await thread.confirms(leaves.slice(1))]).toEqual([true, false]);
  expect(lab.json("verify")).toMatchObject({ ok: true, diagnostics: [] });

  for (const [name, value] of Object.entries(lab.env)) vi.stubEnv(name, value);
  const last = lab.entries().findLast(({ subject }) => subject === "ledger");
  const undecided = { ...last, seq: leaves.length, tx: leaves.length, prev: leafOf(last) };
  await new Writer(lab.dir).transact(async (landing) => void landing.append([undecided], new Map()));
  expect(lab.json("verify")).toMatchObject({ ok: false, diagnostics: [{ rule: "decision", entry: leaves.length }] });
});
