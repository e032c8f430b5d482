import { createInterface } from "node:readline/promises";
import { wrongCall } from "../core/diagnostic.ts";

/** Whether a person is there to answer. */
export function mayAsk(json: boolean): boolean {
  return !json && process.stdin.isTTY === true && process.stdout.isTTY === true;
}

export async function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    return (await terminal.question(`${question} `)).trim();
  } catch (error) {
    // Ctrl-C and Ctrl-D both end a question in this way.
    if ((error as Error).name !== "AbortError") throw error;
    throw wrongCall("The question was not answered.", "Run the same command again, and it carries on.");
  } finally {
    terminal.close();
  }
}

export async function agrees(question: string): Promise<boolean> {
  return /^y/i.test(await ask(`${question} [y/N]`));
}
