// Parts of the rules that only `sign`, the simulator and the site call, so that no scenario reaches them.
import { expect, test } from "vitest";
import { replayOf } from "../../tools/core/replay.ts";
import { placeOf } from "../../tools/ledger/write-set.ts";

test("a signature file is told apart from what it signs", () => {
  expect(["inbox/ada.claude.sig", "inbox/idea.md"].map((path) => placeOf(path).kind)).toEqual(["signature", "inbox"]);
});

test("two runs made elsewhere become a replay that keeps only the facts asked about", () => {
  const request = { anchor: { kind: "recompute", expect: { sum: 12 } } };
  const printed = (sum) => ({ ended: "printed", output: JSON.stringify({ sum, mean: 4 }), read: [] });
  const { run, emptied } = replayOf(request, printed(12), printed(0));
  expect([run.facts, emptied.facts]).toEqual([{ sum: 12 }, { sum: 0 }]);
});
