// R5's verdict on a FATAL or a REFRAME, under rules with tests. A judge who confirms or denies a number computes it.
import { type EvaluatedAnchor, loggedFault } from "../../core/anchor.ts";
import type { RulingField } from "../../core/generated/types.ts";
import type { LoggedMessage, Message } from "../../core/messages.ts";
import { resultsAgree, type TestSpec, testedValue } from "../../core/test.ts";
import { canonicalJson } from "../../log/canonical-json.ts";
import type { ConveyorContext } from "../effects.ts";
import { authorMinds, mindOf } from "../mind.ts";
import type { Grounds } from "../severity.ts";
import type { Finding, Idea } from "../state.ts";
import { testedGrounds } from "./findings.ts";
import { knownTest } from "./freeze.ts";
import { copyFault, runOwnCode } from "./own-code.ts";
import { requiresOf } from "./spec.ts";
import { counts, type Test } from "./state.ts";
import { quotedResult } from "./status.ts";

interface Case {
  idea: Idea;
  finding: Finding;
  /** The finding's own anchor. */
  attack: EvaluatedAnchor;
  ruling: RulingField;
  pointer: string;
  context: ConveyorContext;
}

const lacking = (fault: LoggedMessage, anchor: string | null = null): Grounds => ({ anchor, fault });

/** What the verdict rests on, or null where it needs nothing. */
export function groundsOfVerdict(given: Omit<Case, "attack">): Grounds | null {
  const { idea, finding, ruling, pointer, context } = given;
  const ruled = { ...given, attack: context.state.anchors.get(finding.anchor ?? "") as EvaluatedAnchor };
  if (ruling.verdict === "upheld") return upholding(ruled);
  if (ruling.verdict === "resolved") return resolving(ruled);
  if (ruling.verdict === "beside-the-point" && !ruling.reason) {
    const mend = "Add `reason`: why the finding, though true, does not bear on the idea.";
    context.refuse(`${pointer}/verdict`, { rule: "bad-verdict", message: "`beside-the-point` needs a reason", mend });
  }
  if (authorMinds(context.state, idea).includes(mindOf(context.state, context.by))) {
    if (finding.status !== "upheld" && !finding.isReferred)
      context.record({ type: "referral", idea: idea.id, finding: finding.id });
    return lacking({ code: "authors-family" });
  }
  return ruling.verdict === "dismissed" ? dismissing(ruled) : null;
}

function upholding(ruled: Case): Grounds {
  const { finding, attack } = ruled;
  // A finding that has been upheld before has had its second computation.
  if (attack.anchor.kind !== "test" || finding.status !== "open") return { anchor: attack.id, fault: null };
  const spec = specOf(attack.anchor);
  return onOwnCode(ruled, spec, [attack], (own) => {
    const [judge, attacker] = [testedValue(spec, own) ?? 0, testedValue(spec, attack) ?? 0];
    return own.side === "meets" && resultsAgree(spec, judge, attacker)
      ? null
      : { code: "judge-disagrees", judge, attacker };
  });
}

function dismissing(ruled: Case): Grounds {
  const { idea, finding, attack, ruling, pointer, context } = ruled;
  const { anchor } = attack;
  const unless =
    (side: "meets" | "misses") =>
    (own: EvaluatedAnchor): Message | null =>
      own.side === side ? null : { code: "judge-confirms" };
  if (anchor.kind === "test") return onOwnCode(ruled, specOf(anchor), [attack], unless("misses"));
  if (anchor.kind === "missed") {
    const test = testAttacked(idea, finding, anchor.test);
    if (test?.by === "code") {
      const others = test.results.filter(
        (result) => counts(result) && mindOf(context.state, result.shift.by) !== mindOf(context.state, context.by),
      );
      return onOwnCode(
        ruled,
        test.spec,
        context.state.anchors.pick(others.map((result) => result.anchor ?? "")),
        unless("meets"),
      );
    }
  }
  // The finding has no code to write again, so the judge brings evidence of a kind that could have anchored it.
  if (ruling.anchor && canonicalJson(ruling.anchor) === canonicalJson(anchor)) return lacking({ code: "own-anchor" });
  const kinds = ["test", "refetch", "claim", "decision"] as const;
  return testedGrounds(
    ruling.anchor,
    { use: "support", kinds: [...kinds], requires: requiresOf(context, finding.gate) },
    pointer,
    context,
  );
}

function resolving({ idea, finding, ruling, pointer, context }: Case): Grounds {
  const test = ruling.test ? knownTest(idea, ruling.test, `${pointer}/test`, context) : undefined;
  if (!hasChangedSince(finding, idea, context)) return lacking({ code: "nothing-changed", finding: finding.id });
  if (!test) return lacking({ code: "needs-passed-test" });
  const anchor = test.status === "passed" && quotedResult(context.state, test)?.anchor;
  return anchor ? { anchor, fault: null } : lacking({ code: "test-not-passed", test: test.name, status: test.status });
}

/** A new draft answers only a panel. Any other finding is about the design, whose text must differ from what was attacked. */
function hasChangedSince({ raised }: Finding, idea: Idea, { state }: ConveyorContext): boolean {
  const then = state.ideas.asOf(raised.seq + 1).get(idea.id);
  const isPanels = then?.last.R8?.seq === raised.seq;
  return (
    (idea.frozen !== null && idea.frozen.sha256 !== then?.frozen?.sha256) ||
    (isPanels && idea.draft?.sha256 !== then?.draft?.sha256)
  );
}

function onOwnCode(
  { ruling, pointer, context }: Case,
  spec: TestSpec,
  others: EvaluatedAnchor[],
  faultOf: (own: EvaluatedAnchor) => Message | null,
): Grounds {
  if (!ruling.code) return lacking({ code: "needs-own-code" });
  const own = runOwnCode(spec, { ...ruling, code: ruling.code }, pointer, context);
  if (!own) return lacking({ code: "anchor-refused" });
  const fault = loggedFault(own) ?? copyFault(own, others) ?? faultOf(own);
  return fault ? lacking(fault, own.id) : { anchor: own.id, fault: null };
}

function specOf({
  kind: _,
  code: _code,
  uses: _uses,
  runtime: _runtime,
  ...spec
}: EvaluatedAnchor["anchor"] & { kind: "test" }): TestSpec {
  return spec;
}

/** The test of that name in the design that the finding attacked, which may since have been repaired. */
function testAttacked(idea: Idea, { raised }: Finding, name: string): Test | undefined {
  return [...idea.earlierTests, idea.tests ?? []]
    .flat()
    .findLast((test) => test.name === name && test.frozen.seq <= raised.seq);
}
