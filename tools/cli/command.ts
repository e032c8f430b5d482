import type { Diagnostic } from "../core/diagnostic.ts";

/** What a command is given. */
export interface Call<Options = object> {
  /** The absolute folder to work from: that of `-C`, or the current one. */
  dir: string;
  /** Its arguments, in order. */
  args: string[];
  options: Options;
  json: boolean;
}

/** What a command gives back. Only frame.ts prints, so no text reaches the terminal unchecked. */
export interface Reply {
  /** Printed with `--json`. */
  json: unknown;
  /** Printed without it. */
  text: string;
  /** Shown at their lines, where the command is a step of a workflow. */
  annotations?: Diagnostic[];
  /** A refusal or a failed check: the exit status is 1. */
  failed?: boolean;
}

/** A row of `table.ts`. */
export interface CommandRow {
  /** Its name and arguments, as commander spells them. */
  usage: string;
  summary: string;
  /** Descriptions by flag. */
  options?: Record<string, string>;
  /** Flags that may be given more than once, and arrive as a list. */
  lists?: Record<string, string>;
  load(): Promise<{ run(call: Call<never>): Reply | Promise<Reply> }>;
}

/** The commands for one task, under one heading of `--help`. */
export interface CommandGroup {
  task: string;
  commands: CommandRow[];
}
