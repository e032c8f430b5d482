// One run of an engine is a folder. The runner and the supervisor speak only through its files, so that a runner which
// starts after a crash can pick up where the dead one was.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PresetName } from "./presets.ts";

/** What the engine printed, and what it says of itself. */
export const OUTPUT_FILE = "output.log";
export const REPORT_FILE = "report.json";

export interface Orders {
  argv: string[];
  cwd: string;
  /** The file that is its standard input. */
  input: string;
  seconds: number;
  /** A pattern that says, in the last of its output, that it met a usage limit. */
  limit?: { source: string; flags: string };
  preset?: PresetName;
}

export interface Ending {
  /** `unstarted`: the program could not be run. `lost`: the supervisor was killed. */
  how: "exited" | "timeout" | "stopped" | "unstarted" | "lost";
  status: number | null;
  seconds: number;
  limited: boolean;
  fault?: string;
}

interface Messages {
  orders: Orders;
  supervisor: { pid: number; since: number };
  engine: { pid: number };
  stop: true;
  ending: Ending;
}

export function readMessage<Name extends keyof Messages>(folder: string, name: Name): Messages[Name] | undefined {
  return readJson(join(folder, `${name}.json`));
}

export function writeMessage<Name extends keyof Messages>(folder: string, name: Name, message: Messages[Name]): void {
  writeJson(join(folder, `${name}.json`), message);
}

/** Nothing, too, for a file that a power cut has left empty or cut short. */
export function readJson<T>(file: string): T | undefined {
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** A reader finds the old text or the new, never a part. */
export function writeJson(file: string, value: unknown): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(value));
  renameSync(draft, file);
}
