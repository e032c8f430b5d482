// The data on which a test's code runs under its control. The reducer and the reader's browser both use it.
import { withColumnChanged } from "./data-table.ts";
import type { Control } from "./generated/types.ts";
import { SHUFFLES } from "./test.ts";

/** One function for each run, which makes the bytes that take the input's place. `standIn` is the file of `with`. */
export function controlledVersions(
  { column = "", add, times }: Control,
  input: Uint8Array,
  standIn: Uint8Array | undefined,
  seed: string,
): (() => Uint8Array)[] {
  if (standIn) return [() => standIn];
  if (add !== undefined) return [() => withColumnChanged(input, column, { add })];
  if (times !== undefined) return [() => withColumnChanged(input, column, { times })];
  return Array.from(
    { length: SHUFFLES },
    (_, index) => () => withColumnChanged(input, column, { shuffle: `${seed} ${index + 1}` }),
  );
}
