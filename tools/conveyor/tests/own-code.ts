// Running somebody's own code for a test, whether as a result or in a verdict.
import type { EvaluatedAnchor } from "../../core/anchor.ts";
import { NO_CODE } from "../../core/code-fingerprint.ts";
import type { ResultField } from "../../core/generated/types.ts";
import { inputsOf } from "../../core/inputs.ts";
import type { Message } from "../../core/messages.ts";
import type { TestSpec } from "../../core/test.ts";
import type { ConveyorContext } from "../effects.ts";

export type OwnCode = Pick<ResultField, "uses" | "runtime"> & { code: string };

/** Gives nothing if the code is refused. */
export function runOwnCode(
  spec: TestSpec,
  { code, uses, runtime }: OwnCode,
  pointer: string,
  context: ConveyorContext,
): EvaluatedAnchor | undefined {
  const data = [...inputsOf(spec).map(({ name }) => name), spec.control?.with];
  const both = [code, ...(uses ?? [])].find((path) => data.includes(path));
  if (both) {
    const mend = "Keep data in the test's `inputs`, and code in `code` and `uses`.";
    context.refuse(`${pointer}/code`, {
      rule: "code-as-data",
      message: `${both} is both code and data of this test`,
      mend,
    });
    return undefined;
  }
  return context.evaluate(pointer, { ...spec, kind: "test", code, ...(uses && { uses }), ...(runtime && { runtime }) });
}

/** A second result is worth something only if its code is not the first one's. */
export function copyFault({ fingerprints = [] }: EvaluatedAnchor, others: EvaluatedAnchor[]): Message | null {
  const original = others.find((other) =>
    other.fingerprints?.some((each) => each !== NO_CODE && fingerprints.includes(each)),
  );
  return original ? { code: "copied-code", anchor: original.id } : null;
}
