import type { Exit } from "../core/generated/types.ts";
import { inWords, type Message } from "../core/messages.ts";
import { policyOf } from "../core/state.ts";
import { counted } from "../core/wording.ts";
import { unfreeze } from "./design.ts";
import type { ConveyorContext } from "./effects.ts";
import { moveIdea, shelve } from "./lifecycle.ts";
import { authorMinds, mindOf } from "./mind.ts";
import { hasSourceSince } from "./origin.ts";
import { promotionLacks } from "./readiness.ts";
import { landAsNote } from "./severity.ts";
import { type Cause, type ConveyorState, type Finding, findingsOf, gateOf, type Idea } from "./state.ts";
import { knownTest } from "./tests/freeze.ts";
import { mindsToAsk } from "./tests/owed.ts";
import type { Test } from "./tests/state.ts";

/**
 * Where a ruling sends an idea. An exit without grounds is refused, unless they were offered and landed as a note:
 * then the ruling lands and is a `hold`.
 */
export function decideExit(
  idea: Idea,
  { exit: asked, about }: { exit: Exit; about?: string },
  afterNotes: boolean,
  context: ConveyorContext,
): void {
  const test = about ? knownTest(idea, about, "/about", context) : undefined;
  if (about && !test) return;
  const { repairs } = policyOf(context.state).conveyor;
  if (asked === "repair" && idea.repairs >= repairs) {
    context.refuse("/exit", {
      rule: "repair-limit",
      message: `${idea.id} has had its ${counted(repairs, "repair")}`,
      mend: idea.tests
        ? "Park it, `about` the test or on an upheld finding; or hold."
        : "Park or kill it on the upheld finding, or hold.",
    });
    return;
  }
  const lack = lackFor(asked, context.state, idea, test);
  if (lack && !afterNotes) {
    context.refuse("/exit", {
      rule: "groundless-exit",
      message: inWords(lack),
      mend: "Give it those grounds, or use `exit: hold`.",
    });
    return;
  }
  if (lack)
    landAsNote(
      idea.id,
      { code: "an-exit", exit: asked },
      { anchor: null, fault: { code: "held-instead", parts: [lack] } },
      "/exit",
      context,
    );
  take(idea, lack || (asked === "promote" && idea.promoted) ? "hold" : asked, test, context);
}

function lackFor(exit: Exit, state: ConveyorState, idea: Idea, about: Test | undefined): Message | null {
  switch (exit) {
    case "hold":
    case "needs-data":
      return null;
    case "kill":
      return causeOf(exit, state, idea, about).findings.length ? null : { code: "kill-needs-fatal" };
    case "park": {
      const { anchors, gates, test } = causeOf(exit, state, idea, about);
      if (!idea.tests) return anchors.length ? null : { code: "park-needs-grounds" };
      return anchors.length || gates.length || test ? null : { code: "park-needs-failure" };
    }
    case "repair":
      if (!idea.frozen) return { code: "repair-needs-design" };
      if (upheld(state, idea).length) return null;
      if (!idea.tests) return { code: "repair-needs-finding" };
      return about || (idea.dataAskedAt && hasSourceSince(state, idea.dataAskedAt))
        ? null
        : { code: "repair-needs-grounds" };
    case "promote": {
      const lacks = idea.promoted ? [] : promotionLacks(state, idea);
      return lacks.length ? { code: "promotion-lacks", parts: lacks } : null;
    }
  }
}

function take(idea: Idea, exit: Exit, about: Test | undefined, context: ConveyorContext): void {
  const byAuthorsFamily = authorMinds(context.state, idea).includes(mindOf(context.state, context.by));
  context.record({ type: "exit", idea: idea.id, exit, byAuthorsFamily, ...(about && { about: about.name }) });
  if (exit === "repair") unfreeze(idea, "repair", context);
  if (exit === "promote") moveIdea(idea, "developing", context);
  if (exit === "kill" || exit === "park")
    shelve(idea, exit === "kill" ? "killed" : "parked", causeOf(exit, context.state, idea, about), context);
}

function causeOf(
  exit: "kill" | "park",
  state: ConveyorState,
  idea: Idea,
  about: Test | undefined,
): Cause & { by: "ruling" } {
  const parksOn = idea.tests ? ["FATAL", "REFRAME"] : ["FATAL", "REFRAME", "CORRECTION"];
  const findings = upheld(state, idea).filter(({ severity }) =>
    (exit === "park" ? parksOn : ["FATAL"]).includes(severity),
  );
  const names = policyOf(state).gates.map(({ name }) => name);
  const gates = exit === "park" ? names.filter((name) => gateOf(idea, name).status === "failed") : [];
  const anchors = [...findings, ...gates.map((name) => gateOf(idea, name))].flatMap(({ anchor }) => anchor ?? []);
  const isStuck = exit === "park" && about && about.status !== "passed" && !mindsToAsk(state, about).length;
  return {
    by: "ruling",
    findings: findings.map(({ id }) => id),
    gates,
    anchors: [...new Set(anchors)],
    ...(isStuck && { test: about.name }),
  };
}

function upheld(state: ConveyorState, idea: Idea): Finding[] {
  return findingsOf(state, idea).filter(({ status }) => status === "upheld");
}
