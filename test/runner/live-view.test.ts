import { expect, test } from "vitest";
import { LiveView } from "../../tools/cli/live-view.ts";
import { DEFAULT_POLICY } from "../../tools/core/generated/default-policy.ts";

function shown(isTTY: boolean) {
  let text = "";
  const view = new LiveView({ isTTY, columns: 68, rows: 20, write: (more: string) => (text += more) }, DEFAULT_POLICY);
  const cell = { subject: "I001", role: "R4", lane: "fast", slot: 2 };
  view.show({ type: "planned", k: 3, cells: [cell], milliseconds: 1 });
  view.show({ type: "started", cell, leg: { engine: `codex\x1b[2J${"x".repeat(40)}` }, how: "first" });
  view.close();
  return text;
}

test("away from a terminal it prints plain lines, and an engine's name stays text", () => {
  expect(shown(false)).toBe(`I001 kill-shot (R4): codex\\u001b[2J${"x".repeat(40)} starts\n`);
});

test.skipIf(process.env.TERM === "dumb")("on a terminal it draws the slots to its width, and erases them", () => {
  const [summary, slot, erasure] = shown(true).split("\n").slice(-3);
  expect(summary).toMatch(/^1 of 3 slots busy, 0 landed, 0:\d\d$/);
  expect(slot).toMatch(/^ {2}slot 2 +I001 kill-shot \(R4\) +0:\d\d {2}codex\\u001b/);
  expect([slot.length, erasure]).toEqual([67, "\x1b[2A\x1b[J"]);
});
