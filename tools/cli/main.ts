#!/usr/bin/env node
import type { CommandRow } from "./command.ts";
import { runCommandLine } from "./frame.ts";

/** A command's file is loaded only when it runs, so that each pays for its own libraries alone. */
const COMMANDS: CommandRow[] = [];

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await runCommandLine(COMMANDS, process.argv.slice(2));
