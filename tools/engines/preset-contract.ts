// All that Gatebook knows of one agent CLI. Every one takes the pack on its standard input.
import type { EngineReport } from "./report.ts";

export interface Preset {
  program: string;
  /** The model family behind it, where the CLI serves only one. */
  family?: string;
  args: string[];
  /** Variables that it is always given. */
  env?: Record<string, string>;
  modelFlag: string;
  /** The flag for the most that it may spend, if it can hold to that. */
  dollarsFlag?: string;
  /** Variables that it signs in with. Each is passed on if it is set. */
  credentials: string[];
  /** Gives it Gatebook's tools, by settings that lie outside the scratch copy. */
  withTools?(server: ToolServer): ToolSettings;
  /** `output` is all that it printed, and `now` is in milliseconds. Nothing that the model wrote may count. */
  report(output: string, now: number): EngineReport;
  /** Whether a line of its output shows it waiting on a failure that will not pass. It is then stopped. */
  isStuck?(line: string): boolean;
  /** A signal on which it prints what it has used, and ends. */
  stopSignal?: NodeJS.Signals;
  /** For a CLI that prints no events: the words at the end of its output that mean a usage limit. */
  limit?: RegExp;
  /** Whether the code that its model runs is confined. */
  sandboxed: boolean;
  /** The package and version that the tests run, or null. */
  checked: string | null;
}

/** How to start `gatebook mcp` for one scratch copy. */
export interface ToolServer {
  command: string;
  args: string[];
  /** The engine's own variables, such as a catalogue's key, for a CLI that passes on only those that are named. */
  variables: string[];
}

export interface ToolSettings {
  args?: string[];
  env?: Record<string, string>;
  /** With these, by path, it starts in a folder that holds nothing else, and not in the copy. */
  ownFolder?: Record<string, string>;
}

export const MOST_TURNS = 500;
/** A tool has its own limits, and the shift has one. The CLIs' defaults would cut a long run of code short. */
export const TOOL_SECONDS = 86_400;
