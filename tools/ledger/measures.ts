// What each rule set uses to measure a record. The log keeps the measures and `verify --replay` takes them again, so a
// function that is listed here under a released set must keep its answers. To change one, list a new one under a new set.

import { RESOLVERS, type Resolvers } from "../consensus/resolvers.ts";
import type { DraftMeasure } from "../conveyor/state.ts";
import type { BodyMeasures } from "../core/rule-context.ts";
import type { RuleSet } from "../core/rule-sets.ts";
import { measureDraft, measureDraftStrictly } from "../records/draft.ts";
import { keysCited } from "../records/markdown/citations.ts";
import { figuresPlaced } from "../records/markdown/numbering.ts";
import { countSteps, givesReasons, hostsLinked, postsNamed } from "../records/post.ts";

export interface Measures extends BodyMeasures {
  draft(markdown: string): DraftMeasure;
  /** The canonical form of each type of fact. */
  facts: Resolvers;
}

const FIRST: Measures = {
  draft: measureDraft,
  facts: RESOLVERS,
  steps: countSteps,
  hostsLinked,
  postsNamed,
  givesReasons,
  holdsNumber: (text) => /\d/.test(text),
};

const MEASURES: Record<RuleSet["measures"], Measures> = {
  first: FIRST,
  second: { ...FIRST, draft: secondDraftMeasure },
};

function secondDraftMeasure(markdown: string): DraftMeasure {
  const figures = figuresPlaced(markdown);
  return { ...measureDraftStrictly(markdown), cites: keysCited(markdown), ...(figures.length > 0 && { figures }) };
}

export function measuresOf(rules: RuleSet): Measures {
  return MEASURES[rules.measures];
}
