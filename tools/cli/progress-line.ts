// One line on a terminal that says what a slow command is doing. Whatever is printed next takes its place.
import { listenToSteps, type Step } from "../progress/steps.ts";

/** A command that is done sooner shows no count. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const ERASE = "\r\x1b[K";

let drawnAt: number | undefined;
let stopListening: (() => void) | undefined;

export function showProgress(): void {
  if (process.stderr.isTTY && process.env.TERM !== "dumb") stopListening = listenToSteps(draw);
}

/** For a command that has a display of its own. */
export function stopProgress(): void {
  stopListening?.();
  eraseProgress();
}

export function eraseProgress(): void {
  if (drawnAt !== undefined) process.stderr.write(ERASE);
  drawnAt = undefined;
}

function draw({ doing, count }: Step): void {
  const time = performance.now();
  if (count && (time < QUIET_MS || time - (drawnAt ?? 0) < REDRAW_MS)) return;
  const line = count ? `${doing}: ${count.done} of ${count.total} ` : `${doing}… `;
  process.stderr.write(ERASE + line.slice(0, (process.stderr.columns || 80) - 1));
  drawnAt = time;
}
