import { LineCounter, parseDocument } from "yaml";
import type { Json } from "../core/json.ts";

/** Every value stays the text that was typed: the failsafe schema turns no `0123` into 83. */
export function readLoosely(text: string): { data: Json } | { fault: string; line: number } {
  const lineCounter = new LineCounter();
  try {
    const document = parseDocument(text, { schema: "failsafe", lineCounter, prettyErrors: false, logLevel: "error" });
    const [error] = document.errors;
    if (error) return { fault: error.message, line: lineCounter.linePos(error.pos[0]).line };
    return { data: JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 100 }) ?? null)) };
  } catch (error) {
    return { fault: (error as Error).message.split("\n")[0] ?? "", line: 1 };
  }
}
