import type { PersonData } from "../core/people.ts";
import { isUsableSshKey } from "../core/ssh-signature.ts";
import { policyOf } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { DepartureChange, LedgerContext, PersonChange } from "./changes.ts";
import { demandOwner } from "./owners-file.ts";

export function decidePerson({ data: person }: PersonChange, context: LedgerContext): void {
  checkAgents(person, context);
  checkIdentity(person, context);
  if (context.standing.owner) return;
  const old = context.before.people.get(person.handle);
  if (old) checkOwnChange(old, person, context);
  else admit(person, context);
}

export function decideDeparture({ data: { handle } }: DepartureChange, context: LedgerContext): void {
  demandOwner("remove a person", context);
  if (!policyOf(context.state).owners.includes(handle)) return;
  const mend = "Take them out of `owners` in ledger.yaml first, in a submission of its own.";
  context.refuse("", { rule: "owner-leaves", message: `${handle} is an owner`, mend });
}

/** One person under two names defeats independence, so owners admit people unless they say otherwise. */
function admit(person: PersonData, context: LedgerContext): void {
  const { vouched, people } = context.standing;
  const open = policyOf(context.state).membership === "open";
  const returning = context.before.people.history(person.handle).length > 0;
  const ranked = person.split || person.agents?.some(({ tier }) => tier);
  if (open && !returning && !ranked && (vouched || people.includes(person.handle))) return;
  context.wait("", {
    rule: "new-person",
    message: `${person.handle} waits for an owner${open && ranked ? ", who alone sets `split` and `tier`" : " to admit them"}`,
    mend: "An owner lands it with `gatebook reduce <ref> --as-owner`, or adds the file.",
  });
}

function checkOwnChange(old: PersonData, person: PersonData, context: LedgerContext): void {
  const fixed = ({ email, github, split, agents = [] }: PersonData): string =>
    canonicalJson({ email, github, split, agents: agents.map(({ key: _, model: __, ...agent }) => agent) });
  if (!context.standing.people.includes(person.handle)) demandOwner(`change ${person.handle}'s file for them`, context);
  else if (fixed(old) !== fixed(person))
    demandOwner("change more than a person's name, keys, models and text", context);
}

function checkAgents({ key, agents = [] }: PersonData, context: LedgerContext): void {
  checkKey(key, "/key", context);
  for (const [index, agent] of agents.entries()) {
    checkKey(agent.key, `/agents/${index}/key`, context);
    if (agents.findIndex(({ name }) => name === agent.name) === index) continue;
    const message = `two agents are called ${agent.name}`;
    context.refuse(`/agents/${index}/name`, { rule: "duplicate-name", message, mend: "Rename one of them." });
  }
}

function checkKey(key: string | undefined, pointer: string, context: LedgerContext): void {
  if (key === undefined || isUsableSshKey(key)) return;
  const mend = "Paste the whole line of a .pub file: Ed25519, ECDSA, or RSA of at least 2048 bits.";
  context.refuse(pointer, { rule: "bad-key", message: "this is not an SSH public key that can be checked", mend });
}

/** An address or an account says who sent something, so it can be only one person's. */
function checkIdentity(person: PersonData, context: LedgerContext): void {
  for (const field of ["email", "github"] as const) {
    if (person[field] === undefined) continue;
    const holder = context.state.people
      .values()
      .find((other) => other.handle !== person.handle && other[field] === person[field]);
    if (!holder) continue;
    const message = `${holder.handle} already has this \`${field}\``;
    context.refuse(`/${field}`, {
      rule: "duplicate-identity",
      message,
      mend: "Give the person's own, or leave it out.",
    });
  }
}
