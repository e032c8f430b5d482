// What no scenario can show.
import { expect, test } from "vitest";
import { compareGroupings } from "../../tools/consensus/switching.ts";
import { MemoryLab } from "../support/memory-lab.ts";
import { constrainerFor, signal } from "./signals.ts";

test("two models are compared on the last 10,000 signals alone", async () => {
  const { state } = await MemoryLab.open();
  const land = (id, matches) => state.signals.set(id, { id, subject: null, matches }, state.size++);
  land("first", { old: [], new: [] });
  land("second", { old: ["first"], new: [] });
  for (let index = 2; index < 10_000; index++) land(`G${index}`, { old: [], new: [] });
  expect(compareGroupings(state, ["old", "new"])).toMatchObject({ signals: 10_000, pairs: 1, agreement: 0 });
  land("last", { old: [], new: [] });
  expect(compareGroupings(state, ["old", "new"])).toMatchObject({ signals: 10_000, pairs: 0, agreement: null });
});

// The log is JSON, which would hide an undefined key or the sign of a zero. A program sees them.
test("a program gets no fact from an escalation, and a zero with no sign", async () => {
  const constrainer = await constrainerFor({ type: "any" });
  const landed = await constrainer.ingest(signal("ada/claude", "-0"));
  expect(landed.signal.facts.it).toBe(0);
  expect(Object.keys(landed.decision.facts)).toEqual([]);
});
