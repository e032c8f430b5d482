// An idea's findings laid out for a reader. One that is only a note has no card.
import { type Finding, findingsOf, type Idea } from "../conveyor/state.ts";
import { entriesOf, type State } from "../ledger/state.ts";
import type { Note } from "./idea.ts";

export interface FindingCard {
  finding: Finding;
  /** Why it moves no gate, if it is a doubt or has been one. */
  whyADoubt: string | undefined;
  /** The `test` anchors that the attacker and its judges brought. */
  ownTests: string[];
}

export function findingCardsOf(state: State, idea: Idea, notes: Note[]): FindingCard[] {
  const verdicts = entriesOf(state, idea.id).flatMap(({ effects }) =>
    effects.filter((each) => each.type === "verdict"),
  );
  const results = resultAnchorsOf(state, idea);
  return findingsOf(state, idea)
    .filter(({ status }) => status !== "note")
    .map((finding) => {
      const own = verdicts.filter((verdict) => verdict.finding === finding.id);
      const besideThePoint = own.findLast(({ to }) => to === "doubt")?.reason;
      const anchors = testAnchorsAmong(state, [finding.anchor, ...own.map(({ anchor }) => anchor)]);
      return {
        finding,
        whyADoubt: besideThePoint
          ? `it was ruled beside the point: ${besideThePoint}`
          : notes.find((note) => note.finding?.id === finding.id)?.reason,
        ownTests: anchors.filter((id) => !results.includes(id)),
      };
    });
}

/** The runs of code for this design's tests and for those of earlier designs. */
export function resultAnchorsOf(state: State, { tests, earlierTests }: Idea): string[] {
  const results = [...earlierTests.flat(), ...(tests ?? [])].flatMap((test) => test.results);
  return testAnchorsAmong(
    state,
    results.map(({ anchor }) => anchor),
  );
}

export function testAnchorsAmong(state: State, ids: (string | null)[]): string[] {
  const evaluated = state.anchors.pick([...new Set(ids)].filter((id) => id !== null));
  return evaluated.flatMap(({ id, anchor }) => (anchor.kind === "test" ? id : []));
}
