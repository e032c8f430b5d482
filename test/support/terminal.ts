import { spawn } from "node:child_process";
import { once } from "node:events";
import { CLI, type Lab } from "./lab.ts";

const ON_A_PTY = "import pty, sys; pty.spawn(sys.argv[1:])";

/** Runs a command on a real terminal, types each answer once its question shows, and gives all that was shown. */
export async function atTerminal(lab: Lab, args: string[], answers: Record<string, string>) {
  const child = spawn("python3", ["-c", ON_A_PTY, process.execPath, CLI, ...args], { cwd: lab.dir, env: lab.env });
  const unasked = new Map(Object.entries(answers));
  let shown = "";
  child.stdout.on("data", (chunk) => {
    shown += chunk;
    for (const [question, answer] of unasked) {
      if (shown.includes(question) && unasked.delete(question)) child.stdin.write(`${answer}\r`);
    }
  });
  await once(child, "close");
  if (unasked.size > 0) throw new Error(`It never asked ${[...unasked.keys()]}:\n${shown}`);
  return shown;
}
