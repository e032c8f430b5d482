import { mindOf } from "../conveyor/mind.ts";
import type { Engine } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { authorOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import { isBefore } from "../core/time.ts";
import { engineName } from "../core/work.ts";
import type { State } from "../ledger/state.ts";
import type { Candidate, Leg } from "./cell.ts";
import { restInWords } from "./rest-words.ts";
import type { RunState } from "./run-state.ts";
import { type Account, quotaRatio } from "./spending.ts";

export interface Route {
  legs: Leg[];
  /** Why each other engine cannot take the cell. */
  passedOver: string[];
}

type Usage = Account & Pick<RunState, "rests">;

/** The engines that may take a cell: a third family first, then the least used of its allowance, then as listed. */
export function routeOf(state: State, cell: Candidate, engines: Engine[], usage: Usage, now: string): Route {
  const judged = engines.map((engine) => {
    const name = engineName(engine);
    const ratio = engine.weekly ? quotaRatio(usage, name, engine.weekly, now) : 0;
    const minutes = cell.minutes ?? engine.minutes ?? policyOf(state).running.minutes;
    return {
      leg: { engine: name, agent: engine.agent, minutes },
      ratio,
      reluctance: Number(cell.lastResort.includes(mindOf(state, authorOf(state, engine.agent)))),
      bar: unfitness(state, cell, engine) ?? unavailability(engine, ratio, usage, now),
    };
  });
  const able = judged.filter(({ bar }) => !bar).sort((a, b) => a.reluctance - b.reluctance || a.ratio - b.ratio);
  return { legs: able.map(({ leg }) => leg), passedOver: judged.flatMap(({ bar }) => bar ?? []) };
}

function unfitness(state: State, cell: Candidate, engine: Engine): string | undefined {
  if (engine.roles && !engine.roles.includes(cell.takenAs))
    return `${engineName(engine)} does not take ${cell.takenAs}`;
  const author = authorOf(state, engine.agent);
  return author ? cell.unfit(author) : `there is no agent ${engine.agent}`;
}

function unavailability(engine: Engine, ratio: number, { rests }: Usage, now: string): string | undefined {
  const name = engineName(engine);
  const rest = own(rests, name);
  if (rest && isBefore(now, rest.until))
    return `${name} ${rest.failure ? restInWords(rest) : `rests until ${rest.until}`}`;
  if (engine.ceiling === undefined || ratio < engine.ceiling) return undefined;
  return `${name} has a quota ratio of ${ratio.toFixed(2)}, and its ceiling is ${engine.ceiling}`;
}
