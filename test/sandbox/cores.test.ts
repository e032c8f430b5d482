import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { onFreeCore } from "../../tools/sandbox/cores.ts";

it("runs as many at once as there are cores, and one that fails gives its core back", async () => {
  const cores = availableParallelism();
  for (const fails of [true, false]) {
    let [running, most] = [0, 0];
    const run = async () => {
      most = Math.max(most, ++running);
      await setImmediate();
      running -= 1;
      if (fails) throw new Error("no sandbox");
    };
    const ended = await Promise.allSettled(Array.from({ length: 3 * cores }, () => onFreeCore(run)));
    expect(most).toBe(cores);
    expect(ended.map(({ status }) => status)).toEqual(Array(3 * cores).fill(fails ? "rejected" : "fulfilled"));
  }
});
