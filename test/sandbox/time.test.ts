// What the wall clock may decide, and what `verify --replay` makes of a run that a clock ended.
import { describe, expect, it, vi } from "vitest";
import { hostLimitOf } from "../../tools/audit/same-run.ts";
import { runAgain } from "../../tools/audit/transactions.ts";
import { FIRST_RULES } from "../../tools/core/rule-sets.ts";
import { replay } from "../../tools/observer/replay.ts";
import { runJavaScript } from "../../tools/sandbox/javascript.ts";

const STUCK = "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)";
const limits = { seconds: 0.001, memoryMiB: 16, outputKiB: 1, processes: 1 };

// Only code that can never end gets the short wait, so no outcome depends on this machine's speed.
vi.mock("../../tools/sandbox/backstop.ts", async (original) => ({
  ...(await original<object>()),
  backstopSeconds: (_, { code }) => (String(code).includes("indexOf") ? 0.05 : 600),
}));

it("the wall clock alone gives no result, and the next run works", async () => {
  const run = (code) => runJavaScript({ path: "a.js", code: Buffer.from(code), inputs: new Map(), limits });
  await expect(run(STUCK)).rejects.toMatchObject({ code: "no-sandbox", message: expect.stringContaining("a.js") });
  expect(await run("console.log(1)")).toMatchObject({ output: "1\n" });
});

describe("a logged run, run again", () => {
  const anchor = { kind: "rerun", code: "evidence/a.js" };
  const request = { key: "k", anchor, files: { [anchor.code]: "" }, runtime: "javascript", limits };
  const [ENDS, LOOPS] = ["console.log(1)", "for (;;);"];
  const clock = { ended: "time", message: "" };
  const [steps, cpu] = ["steps", "cpu"].map((counted) => ({ ...clock, counted }));
  const other = { ended: "printed", sha256: "0".repeat(64), facts: null, read: [] };
  const first = hostLimitOf(true, FIRST_RULES);
  const later = hostLimitOf(true, { ...FIRST_RULES, number: 2 });
  const process = hostLimitOf(false, FIRST_RULES);
  const again = (code, run, limit, emptied = run) =>
    runAgain(() => [Buffer.from(code)], [{ seq: 1, request, logged: { run, emptied }, limit }]);

  it.each([
    ["the host's clock ran out, and it ends here", ENDS, clock, first, /out of time on the host, and here it ends/],
    ["the host's clock ran out, and so does this one", STUCK, clock, first, /here it could not be run/],
    ["it ended by the host's clock, and is past the steps", LOOPS, other, first, /here it runs out of time/],
    ["the host's CPU was slower", ENDS, cpu, process, /out of time on the host/],
    ["the host's CPU was faster", LOOPS, other, process, /here it runs out of time/],
  ])("is a warning when %s", async (_, code, run, limit, says) => {
    const flaws = [{ level: "warning", rule: "replay-time", message: expect.stringMatching(says) }];
    expect(await again(code, run, limit)).toMatchObject({ flaws, run: 0, timed: 1 });
  });

  it.each([
    ["it prints something else", ENDS, other, first, other],
    ["it prints something else, beside a run that timed out", ENDS, other, first, clock],
    ["it is said to be past the steps, and is not", ENDS, steps, first, steps],
    ["a clock is blamed under rules that have none", ENDS, clock, later, clock],
    ["CPU time is blamed for JavaScript", ENDS, cpu, later, cpu],
    ["it is said to have ended within its steps, and does not", LOOPS, other, later, other],
  ])("fails when %s", async (_, code, run, limit, emptied) => {
    expect(await again(code, run, limit, emptied)).toMatchObject({ flaws: [{ level: "error", rule: "replay" }] });
  });

  it("is confirmed when it runs out here too", async () => {
    const { run } = await replay(request, new Map([[anchor.code, Buffer.from(LOOPS)]]));
    expect(await again(LOOPS, run, later)).toEqual({ flaws: [], run: 1, timed: 0 });
    expect(await again(LOOPS, clock, first)).toEqual({ flaws: [], run: 1, timed: 0 });
  });

  it("could not be run when only this machine's clock runs out", async () => {
    await expect(again(STUCK, other, first)).rejects.toMatchObject({ code: "no-sandbox" });
  });
});
