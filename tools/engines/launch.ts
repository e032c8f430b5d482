// From an engine in `ledger.yaml` to the command that is run.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Engine } from "../core/generated/types.ts";
import { findProgram } from "../system/programs.ts";
import { variablesOf } from "./apis.ts";
import type { ToolSettings } from "./preset-contract.ts";
import { ANY_LIMIT, PRESETS, type Preset, type PresetName } from "./presets.ts";

export interface Launch extends Pick<Preset, "limit" | "env">, Pick<ToolSettings, "ownFolder"> {
  argv: string[];
  /** The variables that it may see. */
  declared: string[];
}

export interface Terms {
  /** The most that it may spend. */
  dollars?: number;
  /** The scratch copy that it works on. Without one, a CLI gets none of Gatebook's tools. */
  copy?: string;
}

/** The built file, whether this one runs from dist/ or from its source. */
export const GATEBOOK = fileURLToPath(new URL("../../dist/bin/gatebook.js", import.meta.url));
/** A CLI refuses an allowance of nothing. */
const LEAST_DOLLARS = 0.000001;

export function presetOf({ preset }: Engine): Preset | undefined {
  return preset && PRESETS[preset];
}

/** `root` is the repository's. A worker runs elsewhere, so a program or script that starts with `./` is sought there. */
export function launchOf(engine: Engine, root: string, terms: Terms = {}): Launch {
  if (engine.api) return builtInLaunch(engine);
  const { command = [], env = [] } = engine;
  const preset = presetOf(engine);
  if (preset) return presetLaunch(preset, engine, terms);
  const argv =
    typeof command === "string"
      ? ["sh", "-c", command.replace(/^(\s*(?:[\w./-]+ +)??)\.\//, (_, before) => `${before}${shellWord(root)}/`)]
      : command.map((word, index) => (index < 2 && word.startsWith("./") ? join(root, word) : word));
  return { argv, declared: env, limit: ANY_LIMIT };
}

function presetLaunch(preset: Preset, { model, args = [], env = [] }: Engine, { dollars, copy }: Terms): Launch {
  const { program, modelFlag, dollarsFlag, credentials, limit } = preset;
  const server = copy && { command: process.execPath, args: [GATEBOOK, "-C", copy, "mcp"], variables: env };
  const tools = (server && preset.withTools?.(server)) || {};
  const argv = [
    program,
    preset.args,
    tools.args ?? [],
    dollarsFlag && dollars !== undefined ? [dollarsFlag, Math.max(dollars, LEAST_DOLLARS).toFixed(6)] : [],
    model ? [modelFlag, model] : [],
    args,
  ].flat();
  const { ownFolder } = tools;
  return { argv, declared: [...credentials, ...env], limit, env: { ...preset.env, ...tools.env }, ownFolder };
}

/** The program that an engine needs and this machine lacks, if any. A line for the shell is not looked into. */
export function missingProgram(engine: Engine, root: string): string | undefined {
  const [program = ""] = launchOf(engine, root).argv;
  return findProgram(program) ? undefined : program;
}

export function presetsOnPath(): PresetName[] {
  return (Object.keys(PRESETS) as PresetName[]).filter((name) => findProgram(PRESETS[name].program));
}

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The built file, whether this one runs from dist/ or from its source. */
const BUILT_IN = fileURLToPath(new URL("../../dist/builtin/main.js", import.meta.url));

/** It says in its report when it meets a limit, so nothing that it prints counts as one. */
function builtInLaunch(engine: Engine): Launch {
  return { argv: [process.execPath, BUILT_IN, JSON.stringify(engine)], declared: variablesOf(engine) };
}
