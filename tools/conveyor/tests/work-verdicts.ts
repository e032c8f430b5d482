import type { WorkVerdictField } from "../../core/generated/types.ts";
import { nextId } from "../../core/state.ts";
import { counted, listed, shortened } from "../../core/wording.ts";
import { type Hit, hasIdentifier, identifierOf, isSameWork, type Work } from "../../core/works.ts";
import { decideAttack } from "../attack.ts";
import type { ConveyorContext } from "../effects.ts";
import { type ConveyorState, ideaOf } from "../state.ts";
import { hitsToJudge, nameOfHit, type SearchTest, searchTestsOf } from "./state.ts";
import { updateStatuses } from "./status.ts";

/** L's verdicts. One that says `same` fails the test, and so anchors a FATAL on its gate. */
export function decideVerdicts(id: string, verdicts: WorkVerdictField[], context: ConveyorContext): void {
  const tests = searchTestsOf(ideaOf(context.state, id));
  const judged = verdicts.flatMap((verdict, index) => {
    const found = judgedWork(context.state, tests, verdict.work.replace(/^@/, ""));
    if (found) return { ...verdict, ...found };
    const [message, mend] = tests.length
      ? [
          `${verdict.work} is neither a hit nor a checked reference`,
          "Name a hit as your pack does, or put a `reference` record for the work beside your shift.",
        ]
      : [`${id} has no test by search`, "Take `verdicts` out, and file a finding."];
    context.refuse(`/verdicts/${index}/work`, { rule: "bad-verdict", message, mend });
    return [];
  });
  const owed = tests.flatMap(hitsToJudge).filter((hit) => !judged.some(({ named }) => named === nameOfHit(hit)));
  if (owed.length) {
    const names = [...new Set(owed.map(nameOfHit))];
    context.refuse("/verdicts", {
      rule: "not-delivered",
      message: `L owes a verdict on ${counted(names.length, "hit")}: ${shortened(listed(names), 600)}`,
      mend: `Add \`verdicts: [{ work: ${JSON.stringify(names[0])}, is: unrelated, why: … }]\`, where \`is\` is same, near or unrelated.`,
    });
  }
  for (const [index, { named, title, is, why, within }] of judged.entries()) {
    if (judged.findIndex((other) => other.named === named) < index) {
      context.refuse("/verdicts", {
        rule: "duplicate-name",
        message: `two verdicts are on ${named}`,
        mend: "Keep one.",
      });
      continue;
    }
    const finding = is === "same" ? nextId(context.state, "F") : null;
    for (const { name } of within)
      context.record({ type: "work-verdict", idea: id, test: name, verdict: { work: named, title, is, why, finding } });
    const [test] = within;
    if (!finding || !test) continue;
    updateStatuses(id, context);
    const anchor = { kind: "missed", test: test.name } as const;
    decideAttack(
      ideaOf(context.state, id),
      { findings: [{ severity: "FATAL", gate: test.gate, summary: why, anchor }] },
      context,
    );
  }
  updateStatuses(id, context);
}

/** The work that a verdict names by an identifier or a key, and the tests that it bears on. */
function judgedWork(
  state: ConveyorState,
  tests: SearchTest[],
  typed: string,
): { named: string; title: string; within: SearchTest[] } | undefined {
  const identifier = identifierOf(typed);
  const isNamed = (work: Work): boolean => identifier !== undefined && hasIdentifier(work, identifier);
  const reference = state.references.get(typed) ?? state.references.values().find(({ work }) => isNamed(work));
  const isMeant = (hit: Hit): boolean =>
    nameOfHit(hit) === typed || isNamed(hit) || (reference !== undefined && isSameWork(hit, reference.work));
  const hits = tests.flatMap(hitsToJudge);
  const hit = hits.find((each) => nameOfHit(each) === typed) ?? hits.find(isMeant);
  if (hit) {
    const within = tests.filter((test) => hitsToJudge(test).some((each) => nameOfHit(each) === nameOfHit(hit)));
    return { named: nameOfHit(hit), title: hit.title, within };
  }
  if (!reference || !tests.length) return undefined;
  return { named: reference.key, title: reference.work.title, within: tests.slice(0, 1) };
}
