// One idea's work as it was recorded: a folder for each submission, with the files that it offered.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { formatId, type IdLetter } from "../core/ids.ts";
import type { AttemptEnding } from "../core/work.ts";
import type { Offer } from "../ledger/offer.ts";
import type { State } from "../ledger/state.ts";
import { replay } from "../observer/replay.ts";
import { offerHeaderOf } from "../runner/worker-offer.ts";
import { hostOffer } from "../writer/host-offer.ts";
import type { Services } from "../writer/services.ts";

export const STEP_FILE = "step.json";

export interface Step {
  /** Missing where the owner acted. */
  worker?: { agent: string; role: string; attempts: AttemptEnding[] };
  /** What each shuffle was drawn from, by `seedKey`. With another draw, a narrow control could fall the other way. */
  seeds?: Record<string, string>;
  /** Text by path under `ledger/`. */
  files: Record<string, string>;
}

export function readRecording(folder: string): Step[] {
  return readdirSync(folder)
    .sort()
    .map((name) => {
      const step = join(folder, name);
      const files = readdirSync(step, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .map((file) => [relative(step, file).replaceAll(sep, "/"), readFileSync(file, "utf8")]);
      const { [STEP_FILE]: about = "{}", ...offered } = Object.fromEntries(files);
      return { ...JSON.parse(about), files: offered };
    });
}

export function seedKey({ code, fact }: { code: string; fact: string }): string {
  return `${basename(code)} ${fact}`;
}

/** Runs all code again, and shuffles as the step that is now on offer did. */
export function withSeedsOf(onOffer: () => Step | undefined): Services {
  return {
    replay: (request, files) =>
      replay(request, files, request.anchor.kind === "test" ? onOffer()?.seeds?.[seedKey(request.anchor)] : undefined),
  };
}

/** Each idea was worked in a ledger of its own. This gives its ids the numbers that follow those which `state` has now. */
export function renumbering(state: State): (text: string) => string {
  const before = new Map(state.counters.entries());
  return (text) =>
    text.replace(/\b([ISFAQEW])(\d{3})\b/g, (_, letter: IdLetter, number) =>
      formatId(letter, Number(number) + (before.get(letter) ?? 0)),
    );
}

/** A worker's step is offered with a worker's rights, as it was then. */
export function offerOf(
  { worker, files }: Step,
  state: State,
  renumber: (text: string) => string = (text) => text,
): Offer {
  const renumbered = Object.entries(files).map(([path, text]) => [renumber(path), renumber(text)]);
  const offer = hostOffer("replay", state, Object.fromEntries(renumbered));
  return worker ? { ...offer, ...offerHeaderOf({ ...worker, subject: renumber("I001") }) } : offer;
}
