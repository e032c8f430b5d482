// What a pack is made from, and the parts that show a file without parsing it.

import { rulesOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { originInWords } from "./tests.ts";
import { dataSection } from "./text.ts";

/** Files under `ledger/`, many at once. */
export type ReadFiles = (paths: readonly string[]) => (Uint8Array | undefined)[];

/** The bytes of a file under `ledger/`. */
export type ReadFile = (path: string) => Uint8Array | undefined;

export interface PackSources {
  state: State;
  read: ReadFile;
  /** The names of the runtimes that have no sandbox on the worker's machine. */
  unavailable?: readonly string[];
}

export function textOf({ read }: PackSources, path: string): string {
  return new TextDecoder().decode(read(path));
}

export function fileSection(sources: PackSources, heading: string, path: string, room: number): string {
  return dataSection(`${heading} (ledger/${path})`, textOf(sources, path), room, `ledger/${path}`);
}

/** Sourced files come first, since tests must read them. */
export function evidenceSection({ state, read }: PackSources, paths: readonly string[]): string {
  const sourced = paths.filter((path) => state.sources.get(path));
  const lines = [...new Set([...sourced, ...paths])].flatMap((path) => {
    const bytes = read(path);
    const origin = rulesOf(state).tests ? `; ${originInWords(state, { name: path })}` : "";
    return bytes ? `- ${path} (${bytes.length} bytes${origin})` : [];
  });
  const room = rulesOf(state).tests ? 6000 : 3000;
  return dataSection("Evidence in this copy, under ledger/", lines.join("\n"), room, "ledger/evidence/");
}
