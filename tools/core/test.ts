// A test's arithmetic: whether a number meets its threshold, whether the control tells, and whether two results agree.
// The reducer and the reader's browser both use it.
import { canonicalJson } from "../log/canonical-json.ts";
import type { AnchorResult } from "./anchor.ts";
import { numbersAgree } from "./facts.ts";
import type { Control, TestAnchor } from "./generated/types.ts";
import { isObject, type Json, type JsonObject, own, printedJson } from "./json.ts";
import type { Message } from "./messages.ts";
import type { LoggedRun, Replay } from "./replay.ts";
import { shortened } from "./wording.ts";

/** A test without anybody's code. */
export type TestSpec = Omit<TestAnchor, "kind" | "code" | "uses" | "runtime">;

export const SHUFFLES = 5;
/** One shuffle in five may meet the threshold by chance. */
const SHUFFLES_THAT_MUST_MISS = 4;
export const USUAL_WITHIN = 0.01;

export function meetsThreshold({ atLeast = -Infinity, atMost = Infinity }: TestSpec, value: number): boolean {
  return value >= atLeast && value <= atMost;
}

export function resultsAgree({ within = USUAL_WITHIN }: TestSpec, a: number, b: number): boolean {
  return numbersAgree(a, b, within);
}

/** The value under a key, or at a dotted path such as `fit.peaks.0`. */
export function factAt(facts: Json | undefined, path: string): Json | undefined {
  if (typeof facts !== "object" || facts === null) return undefined;
  const whole = own(facts as JsonObject, path);
  const dot = path.indexOf(".");
  if (Array.isArray(facts) && !/^\d+(\.|$)/.test(path)) return undefined;
  return whole !== undefined || dot < 0
    ? whole
    : factAt(own(facts as JsonObject, path.slice(0, dot)), path.slice(dot + 1));
}

const MOST_FACTS = 40;
const LONGEST_FACT = 200;

/** What the log keeps of a test's output: the tested fact and, with `others`, its first other short facts, by path. */
export function factsToKeep(output: string, fact: string, others: boolean): JsonObject | null {
  const printed = printedJson(output);
  if (!isObject(printed)) return null;
  const tested = factAt(printed, fact);
  const kept = new Map<string, Json>(tested === undefined ? [] : [[fact, storable(tested)]]);
  const pending = others ? Object.entries(printed) : [];
  for (const [path, value] of pending) {
    if (kept.size >= MOST_FACTS) break;
    if (path.length > LONGEST_FACT || !path.isWellFormed() || kept.has(path)) continue;
    if (!isObject(value)) kept.set(path, storable(value));
    else for (const [key, part] of Object.entries(value)) pending.push([`${path}.${key}`, part]);
  }
  return Object.fromEntries(kept);
}

/** Null stands for what the log cannot hold, such as 1e999, and for what is too long to be worth holding. */
function storable(value: Json): Json {
  try {
    return canonicalJson(value).length <= LONGEST_FACT ? value : null;
  } catch {
    return null;
  }
}

function numberIn(run: LoggedRun, fact: string): number | null {
  const value = run.ended === "printed" && run.facts ? own(run.facts, fact) : null;
  return typeof value === "number" ? value : null;
}

/** A result is met (`side: meets`), missed (`side: misses`), or has a fault and is a note. */
export function testResultOf(
  test: TestAnchor,
  { run, controls = [], isRepeatable, fingerprints }: Replay,
): AnchorResult {
  if (run.ended !== "printed")
    return { fault: { code: "unfinished", said: run.message }, got: null, read: [], side: null };
  const seen = { got: run.facts, read: run.read, side: null, fingerprints };
  const value = numberIn(run, test.fact);
  if (value === null) return { ...seen, fault: whyNoNumber(run.facts, test.fact) };
  if (isRepeatable === false) return { ...seen, fault: { code: "unrepeatable" } };
  const measured = { ...seen, controls: controls.map((each) => numberIn(each, test.fact)) };
  if (!meetsThreshold(test, value)) return { ...measured, fault: null, side: "misses" };
  const fault = test.control ? controlFault(test, test.control, controls) : null;
  return { ...measured, fault, side: fault ? null : "meets" };
}

function whyNoNumber(facts: JsonObject | null, fact: string): Message {
  if (!facts) return { code: "prints-no-object" };
  const value = own(facts, fact);
  if (value === undefined) return { code: "no-such-fact", fact, printed: Object.keys(facts).sort().slice(0, 8) };
  return { code: "not-finite", fact, printed: shortened(canonicalJson(value), 60) };
}

function controlFault(test: TestAnchor, control: Control, runs: LoggedRun[]): Message | null {
  const values = runs.map((run) => numberIn(run, test.fact)).filter((value) => value !== null);
  const meeting = values.filter((value) => meetsThreshold(test, value));
  if (values.length - meeting.length >= (control.shuffle ? SHUFFLES_THAT_MUST_MISS : 1)) return null;
  const about = { fact: test.fact, parts: [controlAsMessage(control)] };
  if (meeting.length && values.length === runs.length) return { code: "control-says-the-same", ...about, values };
  const [said = null] = runs.flatMap((run) => (run.ended === "printed" ? [] : run.message));
  return { code: "control-gives-nothing", ...about, said };
}

export function controlAsMessage({ column = "", add, times, with: file }: Control): Message {
  if (file) return { code: "when-replaced", file };
  if (add !== undefined) return { code: "when-added", column: String(column), amount: add };
  if (times !== undefined) return { code: "when-multiplied", column: String(column), factor: times };
  return { code: "when-shuffled", column: String(column) };
}

/** The tested number of a result that printed one. */
export function testedValue(test: TestSpec, { got }: Pick<AnchorResult, "got">): number | null {
  const value = got && own(got, test.fact);
  return typeof value === "number" ? value : null;
}
