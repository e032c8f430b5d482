import { hasCode } from "../core/diagnostic.ts";
import { openRepository } from "../store/branch.ts";
import { trustClock } from "../store/clock-jump.ts";
import { agrees, mayAsk } from "./ask.ts";

/** At a terminal, a jump of the clock is a question and not an error. */
export async function askingOfClock<T>(dir: string, json: boolean, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!hasCode(error, "clock-jump") || !mayAsk(json) || !(await agrees(`${error.message} Is the clock right?`)))
      throw error;
    trustClock(openRepository(dir));
    return write();
  }
}
