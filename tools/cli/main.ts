#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { runCommandLine } from "./frame.ts";
import { COMMAND_GROUPS } from "./table.ts";

// A ledger is read once and then kept, so collecting young garbage often only copies it about.
setFlagsFromString("--semi-space-growth-factor=16");
// Left to itself, V8 lets a heap grow to four times what is in use before it collects the old garbage.
setFlagsFromString("--heap-growing-percent=40");

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await runCommandLine(COMMAND_GROUPS, process.argv.slice(2));
