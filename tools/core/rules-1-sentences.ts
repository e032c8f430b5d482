// FROZEN. Rules 1 wrote these sentences into its signed log, so a changed word here fails the audit of every such
// ledger. To reword one for readers, override it in messages.ts. The argument `parts` holds other messages, in words.
import type { Json } from "./json.ts";
import { isObject } from "./json.ts";
import { counted, listed, shortened } from "./wording.ts";

function brief(value: Json): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isObject(value) ? "an object" : shortened(JSON.stringify(value), 80);
}

export const RULES_1_SENTENCES = {
  // Why an anchor does not hold.
  "anchor-refused": () => "it cannot be replayed",
  "not-replayed": () => "it has not been replayed",
  "no-inputs": () => "the code has no inputs, so it is hollow: it can only print what it was told",
  hollow: () => "the code is hollow: it gives the same result with its inputs emptied",
  unfinished: (a: { said: string }) => `the replay did not finish: ${a.said}`,
  "quote-missing": () => "the replay does not match: the page does not hold the quote",
  "other-digest": (a: { sha256: string }) => `the replay does not match: its digest is ${a.sha256}`,
  "no-object": () => "the replay does not match: the code did not print exactly one JSON object",
  "other-facts": (a: { parts: string[] }) => `the replay does not match: ${a.parts.join("; ")}`,
  "fact-missing": (a: { fact: string }) => `it printed no ${a.fact}`,
  "fact-differs": (a: { fact: string; got: Json; expected: Json }) =>
    `${a.fact} is ${brief(a.got)}, not ${brief(a.expected)}`,
  "claim-differs": (a: { claim: string; status: string | null; expected: string }) =>
    `${a.claim} is ${a.status ?? "no claim"}, not ${a.expected}`,
  "no-decision": (a: { decision: string }) => `there is no decision ${a.decision}`,
  "decision-differs": (a: { decision: string; parts: string[] }) => `${a.decision} ${a.parts.join(" ")}`,
  "decision-superseded": (a: { decision: string; by: string; parts: string[] }) =>
    `${a.decision} is superseded by ${a.by}, which ${a.parts.join(" ")}`,
  "not-merged": (a: { result: string }) => `is ${a.result}, not merged`,
  "fact-not-agreed": (a: { fact: string }) => `has no agreed fact ${a.fact}`,
  "agreed-otherwise": (a: { fact: string; value: string; expected: string }) =>
    `has ${a.fact} = ${a.value}, not ${a.expected}`,
  "expectation-unread": (a: { fact: string; value: string; expected: string; parts: string[] }) =>
    `has ${a.fact} = ${a.value}, and ${a.expected} ${a.parts.join(" ")}`,

  // Why a value cannot be read. Each follows the value.
  "not-a-boolean": () => "is neither true nor false",
  "not-a-colour": () => "is not a CSS colour",
  "not-a-number": () => "is not a number",
  "not-a-plain-number": () => "is not a plain number",
  "ambiguous-number": () => "is ambiguous",
  "too-large": () => "is too large to convert",
  "unknown-unit": (a: { unit: string }) => `has the unit "${a.unit}", which is not known`,
  "ambiguous-unit": (a: { unit: string }) => `has the unit "${a.unit}", which is ambiguous`,
  "incompatible-unit": (a: { unit: string; wanted: string }) =>
    `is in ${a.unit}, which cannot be converted to ${a.wanted}`,
  "other-unit": () => "is not in the decision's unit",
  "not-a-position": () => "is not a position, or could be read as more than one",
  "ambiguous-ra": () => "is ambiguous: its right ascension could be in hours or in degrees",
  "off-the-sky": () => "is not on the sky",
  "off-the-earth": () => "is not on the Earth",
  "not-a-date": () => "is not a date with a day, a month and a four-digit year",
  "ambiguous-date": () => "is ambiguous: the day or the month could come first",
  "no-such-day": () => "is not a day in the calendar",
  "no-time": () => "has no time such as 10:09 after its date",
  "no-such-time": () => "is not a time on the clock",
  "no-such-zone": () => "has a zone that is neither UTC nor an offset such as +02:00",
  "no-such-year": () => "is outside the years 0 to 9999",

  // What landed as a note.
  "a-finding": (a: { severity: string; finding: string }) => `${a.severity} ${a.finding}`,
  "a-verdict": (a: { verdict: string; finding: string }) => `the verdict "${a.verdict}" on ${a.finding}`,
  "a-gate-move": (a: { gate: string; to: string }) => `the move of ${a.gate} to ${a.to}`,
  "an-exit": (a: { exit: string }) => `the exit "${a.exit}"`,
  "a-row": (a: { item: string }) => `the closing of the row "${a.item}"`,
  "an-estimate": (a: { item: string }) => `the estimate "${a.item}"`,

  // Why it did.
  "no-anchor": () => "it has no anchor",
  "rests-on-nothing": () => "it rests on no anchor",
  "meets-threshold": () => "its number meets the threshold, so it shows no fault",
  "misses-threshold": () => "its number misses the threshold, so it cannot speak for the idea",
  "no-earlier-input": () => "its code reads no input that landed before this shift",
  "finding-is-note": (a: { finding: string }) => `${a.finding} is itself a note`,
  "finding-closed": (a: { finding: string; status: string }) => `${a.finding} is already ${a.status}`,
  "finding-not-closed": (a: { finding: string }) => `${a.finding} is not dismissed or resolved`,
  "finding-not-upheld": (a: { finding: string }) => `${a.finding} is not upheld`,
  "not-frozen": () => "gates judge a frozen design, and this one is not frozen",
  "other-anchor-kind": (a: { gate: string; kinds: string[] }) =>
    `${a.gate} takes only ${listed(a.kinds, "or")} anchors`,
  "held-instead": (a: { parts: string[] }) => `${a.parts.join(" ")}, so it is a hold`,
  "kill-needs-fatal": () => "`kill` needs an upheld FATAL",
  "park-needs-grounds": () => "`park` needs a failed gate or an upheld finding",
  "repair-needs-design": () => "`repair` needs a frozen design",
  "repair-needs-finding": () => "`repair` needs an upheld finding",
  "promotion-lacks": (a: { parts: string[] }) => `\`promote\` cannot be taken while ${a.parts.join("; ")}`,
  "role-not-run": (a: { role: string }) => `this design has had no ${a.role}`,
  "finding-stands": (a: { severity: string; finding: string }) => `${a.severity} ${a.finding} stands`,
  "gate-not-passed": (a: { gate: string; status: string }) => `${a.gate} is ${a.status}`,

  // Why a post changed nothing.
  "changed-meanwhile": (a: { id: string; to: string }) => `${a.id} has been ${a.to} meanwhile`,
  "ruled-meanwhile": (a: { party: string; matter: string }) => `${a.party} has ruled on ${a.matter} meanwhile`,
  "past-ruling": (a: { matter: string; stage: string }) => `${a.matter} is ${a.stage} by now`,
  "verdict-given": (a: { party: string; claim: string; post: string | null }) =>
    `${a.party} has given its verdict on ${a.claim}, in ${a.post}`,

  // How the constrainer came to a decision.
  "spoke-again": (a: { signal: string }) => `its source spoke again, in ${a.signal}`,
  "too-many-sources": (a: { most: number }) => `only ${a.most} sources are compared`,
  "files-decayed": (a: { parts: string[] }) => listed(a.parts),
  "file-redacted": (a: { path: string }) => `${a.path} has been redacted`,
  "file-expired": (a: { path: string; at: string }) => `${a.path} expired at ${a.at}`,
  "under-floor": (a: { confidence: number; floor: number }) =>
    `its confidence, ${a.confidence}, is under its floor of ${a.floor}`,
  "stands-alone": (a: { down: string | null }) =>
    `it has no subject and ${a.down ? `the embedder ${a.down} was down` : "no vector"}, so it stands alone`,
  "no-mapping": (a: { from: string; to: string }) => `no mapping joins its schema, ${a.from}, to ${a.to}`,
  mapped: (a: { from: string }) => `mapped from ${a.from}`,
  "never-given": () => "no source gave it",
  "not-unanimous": (a: { agree: number; given: number }) => `only ${a.agree} of ${a.given} sources agree, and all must`,
  "no-majority": (a: { agree: number; given: number }) =>
    `no more than ${a.agree} of ${a.given} sources agree, which is not over half`,
  "too-few-families": (a: { found: number; needed: number }) =>
    `it comes from ${counted(a.found, "family", "families")}, and needs ${a.needed}`,
  "too-few-sources": (a: { taken: number; needed: number }) =>
    `too few sources: ${a.taken} taken, and the policy needs ${a.needed}`,
  "low-score": (a: { agreed: number; required: number; needed: number }) =>
    `${a.agreed} of ${counted(a.required, "required fact")} agreed, and the score must be ${a.needed}`,
  "policy-met": () => "the policy is met",
  "nobody-to-ask": () => "with no subject and no correlation, nobody can be asked",
  "budget-spent": (a: { budget: number }) => `the budget of ${a.budget} sources is spent`,
  "all-answered": () => "every source has been heard",
  "asking-more": (a: { answered: number; budget: number; asked: string[] }) =>
    `${a.answered} of a budget of ${a.budget} sources heard, so the planner is asked for ${listed(a.asked, "or")}`,
};

/** Stands in the log for a printed value that is far longer than the expected one. `verify --replay` compares it. */
export function leftOut(characters: number): string {
  return `(${characters} characters, left out)`;
}
