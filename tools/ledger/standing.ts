// Who a submission is from, and whom it may speak for.
import type { Problem } from "../core/diagnostic.ts";
import { handleOf, type PersonData, rosterOf, signingKeyOf } from "../core/people.ts";
import type { Standing } from "../core/rule-context.ts";
import { sshSignatureHolds } from "../core/ssh-signature.ts";
import { keysOf, policyOf } from "../core/state.ts";
import { type Authority, isVouched, type Signature } from "../core/submission.ts";
import { likeliest } from "../core/wording.ts";
import type { LedgerContext, LedgerSubmission } from "./changes.ts";
import { isHostsOwnWork } from "./offer.ts";
import { SIGNATURE_NAMESPACE, signedMessage } from "./signatures.ts";
import type { State } from "./state.ts";

/** People are known as the ledger has them. Only a newcomer is taken as the submission describes them. */
export function standingOf(state: State, submission: LedgerSubmission, digest: string): Standing {
  const { authority, base, changes, signatures } = submission;
  const newcomers = changes.flatMap(({ kind, data }) =>
    kind === "person" && !state.people.get(data.handle) ? [data] : [],
  );
  const personOf = (handle: string): PersonData | undefined =>
    state.people.get(handle) ?? newcomers.find((person) => person.handle === handle);
  const holds = ({ agent, signature }: Signature): boolean => {
    const person = personOf(handleOf(agent));
    const key = person && signingKeyOf(person, agent);
    const message = signedMessage({ origin: keysOf(state).origin, base, agent, digest });
    return key !== undefined && sshSignatureHolds(signature, message, SIGNATURE_NAMESPACE, key);
  };
  const signers = signatures.filter(holds).map(({ agent }) => agent);
  const vouched = isVouched(authority);
  const sender = vouched
    ? undefined
    : [...state.people.values(), ...newcomers].find((person) => sent(person, authority));
  const people = [
    ...new Set([...(sender ? [sender.handle] : []), ...signers.filter((agent) => agent === handleOf(agent))]),
  ];
  const owner = isHostsOwnWork(authority) || people.some((handle) => policyOf(state).owners.includes(handle));
  return { vouched, owner, people, signers };
}

export function badSignature(agent: string): Problem {
  return {
    rule: "bad-signature",
    message: `this is not ${agent}'s signature of this submission`,
    mend: `Sign again after the last change, with the key that people/${handleOf(agent)}.md gives for ${agent}.`,
  };
}

/** Evidence names no agent, so even a submission of nothing else must be somebody's. */
export function strangerProblem({ vouched, people, signers }: Standing, authority: Authority): Problem | undefined {
  if (vouched || people.length || signers.length) return undefined;
  const [field, value] = authority.via === "commit" ? ["email", authority.email] : ["github", "this account's id"];
  return {
    rule: "unknown-sender",
    message: `no person in the ledger has ${value} as their \`${field}\``,
    mend: `Have an owner add it to your file under ledger/people/, or sign the submission with \`gatebook sign\`.`,
  };
}

/** The agent that a record names must exist, and this submission must be allowed to speak for it. */
export function demandToSpeakFor(agent: string, context: LedgerContext): void {
  const problem = context.by ? impersonation(agent, context) : unknownAgent(agent, context.state);
  if (problem) context.refuse("/agent", problem);
}

function impersonation(agent: string, { standing, submission: { authority } }: LedgerContext): Problem | undefined {
  if (authority.via === "worker" && authority.agent !== agent) {
    const mend = `Keep \`agent: ${authority.agent}\`.`;
    return { rule: "not-your-agent", message: `this worker is ${authority.agent}, not ${agent}`, mend };
  }
  if (standing.vouched || standing.people.includes(handleOf(agent)) || standing.signers.includes(agent))
    return undefined;
  return {
    rule: "not-your-agent",
    message: `${agent} does not belong to this submission's author, and has not signed it`,
    mend: "Name one of your own agents, or have that agent run `gatebook sign`.",
  };
}

function unknownAgent(agent: string, state: State): Problem {
  const agents = rosterOf(state).map((author) => author.agent);
  const meant = agents.find((each) => each.endsWith(`/${agent}`)) ?? likeliest(agent, agents);
  const register = `register it in ledger/people/${handleOf(agent)}.md.`;
  const mend = meant ? `Did you mean ${meant}? If not, ${register}` : `Have an owner ${register}`;
  return { rule: "unknown-agent", message: `there is no agent ${agent}`, mend };
}

export function sent(person: PersonData, authority: Authority): boolean {
  if (authority.via === "commit") return person.email === authority.email.toLowerCase();
  return authority.via === "pull-request" && person.github === authority.github;
}
