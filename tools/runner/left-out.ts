import { ofEngine } from "../core/destinations.ts";
import type { Problem } from "../core/diagnostic.ts";
import type { Engine } from "../core/generated/types.ts";
import { keyVariableOf } from "../engines/apis.ts";
import { missingProgram } from "../engines/launch.ts";
import type { Repository } from "../git/git.ts";
import { isConfirmed, TO_CONFIRM } from "../store/confirmed.ts";

/** Where engines run: the folder in which `./` is sought, and the clone whose host confirms where keys go. */
export interface Machine {
  root: string;
  /** Missing for a guest's engines, which no commit can change. */
  host?: Repository;
}

/** Why an engine cannot run on this machine, if it cannot. */
export function whyLeftOut(engine: Engine, { root, host }: Machine): Omit<Problem, "rule"> | undefined {
  const program = missingProgram(engine, root);
  if (program !== undefined)
    return { message: `this machine has no program ${program}`, mend: "Install it, or mend the engine." };
  if (host && !isConfirmed(host, ofEngine(engine)))
    return { message: "a commit from elsewhere has changed where its key goes", mend: TO_CONFIRM };
  const variable = engine.api && keyVariableOf(engine);
  return variable && !process.env[variable]?.trim()
    ? { message: `${variable} is not set`, mend: "Set it to your key." }
    : undefined;
}
