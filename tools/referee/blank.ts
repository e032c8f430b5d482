// Posts to fill in. A field left empty is refused with its line, so an untouched post can never land.
import type { TurnRole } from "../core/generated/types.ts";

/** Each kind's own fields, as they wait to be filled in. A line with # is optional. */
export const POST_FIELDS = {
  hypothesis: [
    "title:",
    "scope:        # partial or full",
    "type:         # derivation, computation, conjecture, forecast or known",
    "# uses: [P001]",
  ],
  evidence: ["claim:", "stance:       # supports, contradicts or context", "sources:      # or an anchor"],
  refutation: ["claim:", "# step: 1     # for a derivation", "# counterexample: n = 40"],
  question: ["to:"],
  meta: [],
  ruling: ["about:", "verdict:      # valid or invalid"],
  verification: ["claim:", "result:       # confirmed or failed", "# steps: [holds, holds]   # for a derivation"],
  forecast: ["claim:", "probability:"],
  resolution: ["answer:", "sources:"],
  digest: [],
  challenge: [],
  withdrawal: ["about:"],
  pass: [],
} satisfies Record<string, string[]>;

export type BlankKind = keyof typeof POST_FIELDS;

export function blankPost(
  kind: BlankKind,
  agent: string,
  thread: string,
  role: TurnRole | null,
  replyTo: string,
): string {
  const head = [`kind: ${kind}`, `agent: ${agent}`, `thread: ${thread}`, ...(role ? [`role: ${role}`] : [])];
  return ["---", ...head, ...(kind === "pass" ? [] : [`replyTo: ${replyTo}`]), ...POST_FIELDS[kind], "---\n"].join(
    "\n",
  );
}
