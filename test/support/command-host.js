// Runs one command after another through the command line's own parser and table, each in its own folder and
// environment. Requests are lines of JSON on standard input, and replies are lines of JSON on descriptor 3.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runCommandLine } from "#tools/cli/frame";
import { COMMAND_GROUPS } from "#tools/cli/table";

const REPLIES = 3;

let reply;
for (const stream of ["stdout", "stderr"]) {
  process[stream].write = (text) => {
    reply[stream] += text;
    reply.output += text;
    return true;
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { args, cwd, env } = JSON.parse(line);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  reply = { stdout: "", stderr: "", output: "" };
  const status = await runCommandLine(COMMAND_GROUPS, args);
  process.chdir("/");
  writeFileSync(REPLIES, `${JSON.stringify({ ...reply, status })}\n`);
}
process.exit();
