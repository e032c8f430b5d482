import { expect, test, vi } from "vitest";
import { MemoryLab, POLICY } from "../support/memory-lab.ts";
import { quantitySignal } from "./signals.ts";

test("landing a signal reads its own subject's signals, and lists no table that grows with them", async () => {
  const lab = await MemoryLab.open();
  const about = (subject, agent) => quantitySignal(agent, "1", { subject });
  await lab.submit({
    "ledger.yaml": `${POLICY}consensus: { stores: { feed: { days: 1 } } }\n`,
    "facts/quantity@1.yaml": "required: [value]\n",
    "evidence/notes.txt": "Notes\n",
    ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`inbox/${100 + n}.md`, about(`${n}`, "ada/claude")])),
  });
  const { signals, decisions, pools, standing, files } = lab.state;
  // A fork's reads and listings reach its parent through these two.
  const listings = [signals, decisions, pools, standing, files].map((table) => vi.spyOn(table, "keys"));
  const reads = vi.spyOn(signals, "version");
  await lab.submit({ "inbox/a.md": about("7", "bo/codex") });
  expect(decisions.get("D031").result).toBe("merged");
  for (const listing of listings) expect(listing).not.toHaveBeenCalled();
  expect(new Set(reads.mock.calls.flat())).toEqual(new Set(["G008", "G031"]));
});
