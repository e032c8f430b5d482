import type { AnchorEffect, EvaluatedAnchor } from "./anchor.ts";
import type { Unsealed, UnsealRequest } from "./ballot.ts";
import type { Problem } from "./diagnostic.ts";
import type { Change } from "./entry.ts";
import type { Anchor, Author, FigureField } from "./generated/types.ts";
import type { IdLetter } from "./ids.ts";
import type { Answer, Lookup, Lookups } from "./lookups.ts";
import type { Replay } from "./replay.ts";
import type { RuleSet } from "./rule-sets.ts";
import { type CoreState, policyOf } from "./state.ts";
import type { Submission } from "./submission.ts";
import { listed } from "./wording.ts";

/** What a submission's authority and signatures let it do. */
export interface Standing {
  /** The host answers for whichever agents it names. */
  vouched: boolean;
  owner: boolean;
  /** The people who are known to have sent it. */
  people: string[];
  /** The agents whose signatures hold. */
  signers: string[];
}

/** All that a rule may see and do while one change is judged. Pointers are JSON pointers into its front matter. */
export interface RuleContext<State extends CoreState = CoreState, Effect = never> {
  /** The state with everything decided so far in this submission, down to the last `record`. */
  readonly state: State;
  /** The state before this submission. */
  readonly before: State;
  /** The state that the submission's author saw. */
  readonly atBase: State;
  readonly submission: Submission;
  readonly rules: RuleSet;
  readonly standing: Standing;
  readonly now: string;
  /** The position that this change's entry takes. */
  readonly seq: number;
  /** The agent that the change names. */
  readonly by: Author | null;
  /** The effects of this change so far. */
  readonly recorded: readonly { type: string }[];
  refuse(pointer: string, problem: Problem): void;
  wait(pointer: string, problem: Problem): void;
  warn(pointer: string, problem: Problem): void;
  record(effect: Effect | AnchorEffect): void;
  /** Records whether an anchor holds. Code with no inputs is hollow unless `pureMathematics` allows it. */
  evaluate(pointer: string, anchor: Anchor, options?: { pureMathematics: boolean }): EvaluatedAnchor;
  /** The run of a figure's code, or nothing if it is refused or still to be observed. */
  replayFigure(pointer: string, figure: FigureField): Replay | undefined;
  /** The answer, or nothing while it is still to be observed. The submission is then decided again. */
  lookUp<Kind extends keyof Lookups>(lookup: Lookup<Kind> & { kind: Kind }): Answer<Kind> | undefined;
  /** What the host found inside a ballot, or nothing where its key is not at hand. */
  unseal(request: UnsealRequest): Unsealed;
  /** A number whose last digits could differ between machines. It is taken once, and the log keeps it. */
  observeNumber(key: string, take: () => number): number;
}

/** How a rule set reads a record's free text. */
export interface BodyMeasures {
  /** The number of steps in a derivation. */
  steps(markdown: string): number;
  hostsLinked(markdown: string): string[];
  postsNamed(markdown: string): string[];
  /** Whether a post says more than that it agrees. */
  givesReasons(markdown: string): boolean;
  holdsNumber(text: string): boolean;
}

/** A kind of record that arrives in the inbox, gets an id and is filed once. */
export interface FiledKind<Record, C extends Change, H> {
  letter: IdLetter;
  /** Its subject and path, and a file that it removes. */
  place(data: C["data"], id: string): { subject: string; path: string; removes?: string };
  /** What the log keeps of it. Free text that no rule reads stays in the file, where it can be redacted. */
  logged(record: Record, body: string, measures: BodyMeasures): Pick<C, "data" | "measured">;
  decide(change: C, context: H): void;
}

/** Refuses something that came with tests, on a ledger whose rules have none. */
export function refuseAsTooNew(pointer: string, what: string, context: RuleContext): void {
  context.refuse(pointer, {
    rule: "needs-upgrade",
    message: `${what} needs newer rules, and this ledger is on rules ${context.rules.number}`,
    mend: "Take it out, or have an owner run `gatebook upgrade`.",
  });
}

/** Refuses unless an owner speaks in person, with an owner's rights. A model is never the owner's word. */
export function speaksAsOwner(context: RuleContext): boolean {
  const { owners } = policyOf(context.before);
  const inPerson = owners.includes(context.by?.agent ?? "");
  if (inPerson && context.standing.owner) return true;
  context.refuse("/agent", {
    rule: "owner-only",
    message: inPerson ? "this submission does not have an owner's rights" : "only an owner may do this, in person",
    mend: inPerson
      ? "Reduce it from the working tree, or with `--as-owner`."
      : `Set \`agent\` to the bare handle of an owner: ${listed(owners, "or")}.`,
  });
  return false;
}
