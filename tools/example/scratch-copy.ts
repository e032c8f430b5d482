// A scripted agent's scratch copy: the files that it writes, and the anchors that it computes.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Idea } from "../conveyor/state.ts";
import type { PowerAnchor, RecomputeAnchor, Threshold } from "../core/generated/types.ts";
import type { State } from "../ledger/state.ts";
import { LEDGER } from "../store/log-files.ts";
import { type Assumptions, archived, type Design, detection, exposure, rates } from "./model.ts";
import { ARCHIVE_PATH } from "./targets.ts";

/** Each calculation, with the functions that its code needs. */
const CALCULATIONS = {
  rates: [rates],
  detection: [detection, rates],
  exposure: [exposure, detection, rates],
  archived: [archived],
} as const;

export type Calculation = keyof typeof CALCULATIONS;
export type Computed = RecomputeAnchor & { expect: Record<string, number> };

export function read(path: string): string {
  return readFileSync(join(LEDGER, path), "utf8");
}

export function write(path: string, text: string): void {
  mkdirSync(dirname(join(LEDGER, path)), { recursive: true });
  writeFileSync(join(LEDGER, path), text);
}

export class ScratchCopy {
  readonly assumptionsPath: string;
  readonly designPath: string;

  constructor(
    readonly state: State,
    readonly idea: Idea,
  ) {
    this.assumptionsPath = `evidence/${idea.id}/assumptions.json`;
    this.designPath = `evidence/${idea.id}/design-${idea.repairs + 1}.json`;
  }

  get assumptions(): Assumptions {
    return JSON.parse(read(this.assumptionsPath));
  }

  get design(): Design {
    return JSON.parse(read(this.designPath));
  }

  /** Runs a calculation here, and leaves its code for the reducer to run again in the sandbox. */
  compute(name: Calculation): Computed {
    const code = `evidence/${this.idea.id}/${name}-${this.idea.repairs + 1}.js`;
    const inputs = [this.assumptionsPath, this.designPath, ...(name === "archived" ? [ARCHIVE_PATH] : [])];
    const given = inputs.map((path) =>
      path.endsWith(".json") ? `JSON.parse(readInput("${path}"))` : `readInput("${path}")`,
    );
    const call = `console.log(JSON.stringify(${name}(\n  ${given.join(",\n  ")},\n)));\n`;
    if (!existsSync(join(LEDGER, code))) write(code, [...CALCULATIONS[name], call].join("\n\n"));
    const facts = CALCULATIONS[name][0](this.assumptions, this.design, read(ARCHIVE_PATH));
    const rounded = Object.entries(facts).map(([fact, value]) => [
      fact,
      Number.isInteger(value) ? value : Number(value.toPrecision(5)),
    ]);
    return { kind: "recompute", code, inputs, expect: Object.fromEntries(rounded) };
  }

  /** A calculation against a threshold, and whether it is met. */
  test(name: Calculation, needs: Threshold): { anchor: PowerAnchor; value: number; met: boolean } {
    const computed = this.compute(name);
    const value = computed.expect[needs.fact] ?? Number.NaN;
    return {
      anchor: { ...computed, kind: "power", needs },
      value,
      met: value >= (needs.atLeast ?? -Infinity) && value <= (needs.atMost ?? Infinity),
    };
  }
}
