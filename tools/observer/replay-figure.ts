// A figure's runs. What it gives is the rows to file, or an error that says why there are none.
import { base64 } from "@scure/base";
import { rowsIn, rowsText } from "../core/figure-rows.ts";
import type { Plot } from "../core/generated/types.ts";
import { loggedRunOf, type Replay, type ReplayRequest } from "../core/replay.ts";
import { sha256Hex } from "../log/digest.ts";
import { execute } from "./execute.ts";
import type { Inputs } from "./inputs.ts";

export async function replayFigure(
  request: ReplayRequest,
  plot: Plot,
  files: ReadonlyMap<string, Uint8Array>,
  inputs: Inputs,
): Promise<Replay> {
  const failing = (message: string): Replay => ({ run: loggedRunOf(request.anchor, { ended: "error", message }) });
  const run = await execute(request, files, inputs);
  if (run.ended !== "printed") return { run: loggedRunOf(request.anchor, run) };
  const rows = rowsIn(run.output, plot);
  if (typeof rows === "string") return failing(rows);
  const text = rowsText(rows);
  const givesTheSame = async (given: Inputs): Promise<boolean> => {
    const other = await execute(request, files, given);
    const otherRows = other.ended === "printed" ? rowsIn(other.output, plot) : "";
    return typeof otherRows !== "string" && rowsText(otherRows) === text;
  };
  if (request.runtime !== "javascript" && !(await givesTheSame(inputs)))
    return failing("its code prints other rows each time that it runs: seed its random numbers");
  if (inputs.size && (await givesTheSame(new Map([...inputs.keys()].map((name) => [name, new Uint8Array()])))))
    return failing("its code prints the same rows when its inputs are empty, so it does not draw them");
  const bytes = new TextEncoder().encode(text);
  const sha256 = sha256Hex(bytes);
  return {
    run: { ended: "printed", sha256, facts: { rows: rows.length }, read: run.read },
    snapshot: sha256,
    page: base64.encode(bytes),
  };
}
