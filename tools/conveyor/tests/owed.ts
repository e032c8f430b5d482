// Who owes a result. R4-lite goes first to a mind that has none, and then once more to each that has.
import type { Author, Role } from "../../core/generated/types.ts";
import { awaitedMinds, mindOf } from "../mind.ts";
import type { ConveyorState, Idea } from "../state.ts";
import { counts, isUndecided, type Test, type TestResult } from "./state.ts";

/** For one mind and one test. Notes are not counted. */
export const MOST_RESULTS = 3;
/** A mind whose R4-lite has brought nothing but a note so often is not asked again. */
const MOST_FRUITLESS = 2;

export function resultsBy(state: ConveyorState, test: Test, mind: string): TestResult[] {
  return test.results.filter(({ shift }) => mindOf(state, shift.by) === mind);
}

/** Which of its two turns at R4-lite a mind has yet to take, if any. */
function turnOf(state: ConveyorState, test: Test, mind: string): "first" | "again" | null {
  const results = resultsBy(state, test, mind);
  const first = results.findIndex(counts);
  if (first >= 0) {
    const hasRetried = results.slice(first + 1).some(({ isRecomputation }) => isRecomputation);
    return hasRetried || results.filter(counts).length >= MOST_RESULTS ? null : "again";
  }
  const gaveUp =
    results.some(({ is }) => is === "cannot") ||
    results.filter(({ isRecomputation }) => isRecomputation).length >= MOST_FRUITLESS;
  return gaveUp ? null : "first";
}

function needsCode(test: Test): boolean {
  return test.by === "code" && isUndecided(test);
}

/** The awaited minds whose turn it is to recompute a test. With none, it is R5's to repair or park. */
export function mindsToAsk(state: ConveyorState, test: Test): string[] {
  if (!needsCode(test)) return [];
  const withTurn = (turn: string): string[] => awaitedMinds(state).filter((mind) => turnOf(state, test, mind) === turn);
  const first = withTurn("first");
  // A second try can change nothing while only one mind has a result.
  return first.length || test.status === "open" ? first : withTurn("again");
}

export function testsToRecompute(state: ConveyorState, idea: Idea): Test[] {
  return idea.tests?.filter((test) => mindsToAsk(state, test).length > 0) ?? [];
}

/** The tests for which this agent's shift in this role must bring a result, besides those that it freezes. */
export function testsOwed(state: ConveyorState, idea: Idea, role: Role, by: Author): Test[] {
  const mind = mindOf(state, by);
  const tests = idea.tests?.filter(needsCode) ?? [];
  if (role === "R4") return tests.filter((test) => test.status === "open" && turnOf(state, test, mind) === "first");
  if (role !== "R4-lite") return [];
  return tests.filter((test) => turnOf(state, test, mind) === "first" || mindsToAsk(state, test).includes(mind));
}

/** The tests on which this agent owes its first result, and so is not shown the numbers or the code of the others. */
export function testsHiddenFrom(state: ConveyorState, idea: Idea, role: Role, by: Author): Test[] {
  return testsOwed(state, idea, role, by).filter((test) => !resultsBy(state, test, mindOf(state, by)).some(counts));
}
