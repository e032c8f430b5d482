import { now } from "../../reducer/clock.ts";
import { openLedger } from "../../reducer/open.ts";
import { explain, explanationInWords } from "../../report/why.ts";
import type { Call, Reply } from "../command.ts";

export function run({ dir, args: [id = ""] }: Call): Reply {
  const explanation = explain(openLedger(dir).state, id, now());
  return { json: explanation, text: explanationInWords(explanation) };
}
