// What `run` shows as it goes: plain lines, and on a terminal the slots beneath them.

import type { Policy } from "../core/generated/types.ts";
import { type Attempt, cutOffInWords, durationOf, stopsEngine } from "../core/work.ts";
import { type Cell, cellInWords } from "../planner/cell.ts";
import { FAILURES_IN_WORDS } from "../planner/rest-words.ts";
import { costInWords, spendOf } from "../report/spend.ts";
import type { RunEvent } from "../runner/work-context.ts";
import { stopProgress } from "./progress-line.ts";
import { oneLine, print, printable, renderDiagnostic } from "./terminal.ts";

export const NOTHING_LANDED = "Work was tried, and none landed.";

const ENDINGS = {
  landed: "landed",
  refused: "was refused",
  waiting: "waits",
  "failed-fast": "ended early with its record unchanged, and rests",
  "rate-limit": "met a usage limit, and rests",
  noop: "ended with its record unchanged",
  timeout: "ran out of time with its record unchanged",
  fault: "was lost",
  interrupted: "was stopped",
};
const STARTS = {
  first: "starts",
  fallback: "takes over",
  retry: "tries again",
  resumed: "is picked up from an earlier run",
};

export class LiveView {
  readonly #running = new Map<string, { cell: Cell; engine: string; since: number }>();
  readonly #began = Date.now();
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #attempts: Attempt[] = [];
  #k = 0;
  #landed = 0;
  #drawn = 0;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly policy: Policy,
    private readonly success = "landed",
  ) {
    stopProgress();
    if (stream.isTTY && process.env.TERM !== "dumb") this.#timer = setInterval(() => this.#draw(), 1000).unref();
  }

  show(event: RunEvent): void {
    if (event.type === "planned") this.#k = event.k;
    if (event.type === "started") {
      this.#running.set(event.cell.subject, { cell: event.cell, engine: event.leg.engine, since: Date.now() });
    }
    if (event.type === "attempted") this.#attempts.push(event.attempt);
    if (event.type === "finished") this.#running.delete(event.cell.subject);
    if (event.type === "finished" && event.worked.outcome === "landed") this.#landed += 1;
    this.#erase();
    print(linesOf(event, this.policy).join("\n"), this.stream);
    this.#draw();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#erase();
  }

  #erase(): void {
    if (this.#drawn > 0) this.stream.write(`\x1b[${this.#drawn}A\x1b[J`);
    this.#drawn = 0;
  }

  /** No row may wrap or scroll off, or it could not be erased. */
  #draw(): void {
    if (!this.#timer) return;
    this.#erase();
    const busy = [...this.#running.values()].sort((a, b) =>
      slotOf(a.cell).localeCompare(slotOf(b.cell), "en", { numeric: true }),
    );
    const fast = busy.filter(({ cell }) => cell.lane === "fast").length;
    const cost = this.#attempts.some(({ usage }) => usage) ? `, ${costInWords(spendOf(this.#attempts))}` : "";
    const rows = [
      `${fast} of ${this.#k} slots busy, ${this.#landed} ${this.success}, ${elapsed(Date.now() - this.#began)}${cost}`,
      ...busy.map(({ cell, engine, since }) => {
        return `  ${slotOf(cell).padEnd(10)}${cellInWords(this.policy, cell).padEnd(30)}${elapsed(Date.now() - since).padStart(8)}  ${engine}`;
      }),
    ].slice(0, (this.stream.rows || 24) - 1);
    const width = (this.stream.columns || 80) - 1;
    this.stream.write(
      rows
        .map(
          (row) =>
            `${printable(oneLine(row))
              .replace(/[^ -~]/g, "?")
              .slice(0, width)}\n`,
        )
        .join(""),
    );
    this.#drawn = rows.length;
  }
}

function linesOf(event: RunEvent, policy: Policy): string[] {
  switch (event.type) {
    case "planned":
      return [];
    case "notice":
      return [oneLine(event.message)];
    case "started":
      return [oneLine(`${cellInWords(policy, event.cell)}: ${event.leg.engine} ${STARTS[event.how]}`)];
    case "attempted": {
      const { cell, attempt, result } = event;
      const ids = result?.ids.length ? ` as ${result.ids.join(", ")}` : "";
      const outcome = result?.submitted ? `was submitted as ${result.submitted}` : endingOf(attempt) + ids;
      const cutOff = attempt.cutOff && result ? `, ${cutOffInWords(attempt.cutOff)}` : "";
      const cost = attempt.usage
        ? `, ${attempt.usage.dollars === null ? "cost " : ""}${costInWords(spendOf([attempt]))}`
        : "";
      const said = `${cellInWords(policy, cell)}: ${attempt.engine} ${outcome}${cutOff} (${elapsed(durationOf(attempt))}${cost})`;
      const providers = event.said ? [`  Its provider says: ${oneLine(event.said)}`] : [];
      const news = result?.news?.split("\n", 1).map((line) => `  ${line}`) ?? [];
      return [oneLine(said), ...providers, ...news, ...(result?.diagnostics.slice(0, 10).map(renderDiagnostic) ?? [])];
    }
    case "finished":
      return event.worked.outcome === "landed" ? [] : [`  Its files and output are in ${oneLine(event.worked.folder)}`];
  }
}

function endingOf({ outcome, failure, cutOff }: Attempt): string {
  if (failure && (outcome === "failed-fast" || outcome === "rate-limit"))
    return `${stopsEngine(failure.kind) ? "is stopped" : "rests"}: ${FAILURES_IN_WORDS[failure.kind]}`;
  if (cutOff === "money" && outcome === "interrupted") return "could not pay for one call from its allowance";
  return cutOff === "money" && outcome === "noop" ? "ran out of money with its record unchanged" : ENDINGS[outcome];
}

const slotOf = ({ lane, slot }: Cell): string => (lane === "fast" ? `slot ${slot}` : lane);

function elapsed(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
