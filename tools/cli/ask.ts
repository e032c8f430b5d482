import { createInterface } from "node:readline/promises";

/** Whether a person is there to answer. */
export function mayAsk(json: boolean): boolean {
  return !json && process.stdin.isTTY === true && process.stdout.isTTY === true;
}

export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return (await terminal.question(`${question} `).finally(() => terminal.close())).trim();
}

export async function agrees(question: string): Promise<boolean> {
  return /^y/i.test(await ask(`${question} [y/N]`));
}
