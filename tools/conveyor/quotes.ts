// What a draft may quote.
import type { Values } from "../records/markdown/read.ts";
import { quoted } from "./readiness.ts";
import { type ConveyorState, findingsOf, type Idea } from "./state.ts";
import { quotedResult } from "./tests/status.ts";

const MOST_NAMES = 20;

export function valuesOf(state: ConveyorState, idea: Idea): Values {
  return (name) => {
    const found = quoted(state, idea, name);
    return found && { value: found.value, anchor: found.anchor.id, isTested: found.isTested };
  };
}

/** The answer to a name that does not exist. Names of the same test, row or finding come first. */
export function quotableInWords(state: ConveyorState, idea: Idea, unknown: string): string {
  const holderOf = (name: string): string => name.toLowerCase().split(".")[0] ?? "";
  const isNear = (name: string): number => Number(holderOf(name) === holderOf(unknown));
  const names = quotableNames(state, idea).toSorted((a, b) => isNear(b) - isNear(a));
  if (!names.length) return "No test, row or finding has a number to quote yet.";
  const shown = names.slice(0, MOST_NAMES).map((name) => `{{${name}}}`);
  return `These exist: ${shown.join(", ")}${names.length > MOST_NAMES ? `, and ${names.length - MOST_NAMES} more` : ""}.`;
}

function quotableNames(state: ConveyorState, idea: Idea): string[] {
  const holders = [
    ...(idea.tests ?? []).map((test) => ({ name: test.name, anchor: quotedResult(state, test)?.anchor })),
    ...idea.table.map(({ item, anchor }) => ({ name: item, anchor })),
    ...findingsOf(state, idea).map(({ id, anchor }) => ({ name: id, anchor })),
  ];
  const names = holders.flatMap(({ name, anchor }) =>
    Object.keys(state.anchors.get(anchor ?? "")?.got ?? {}).map((fact) => `${name}.${fact}`),
  );
  return [...new Set(names)].filter((name) => quoted(state, idea, name));
}
