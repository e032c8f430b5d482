import type { PersonData } from "../core/people.ts";
import { isUsableSshKey } from "../core/ssh-signature.ts";
import { policyOf } from "../core/state.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import type { DepartureChange, LedgerHearing, PersonChange } from "./changes.ts";
import { demandOwner } from "./owners-file.ts";

export function hearPerson({ data: person }: PersonChange, hearing: LedgerHearing): void {
  checkAgents(person, hearing);
  checkIdentity(person, hearing);
  if (hearing.standing.owner) return;
  const old = hearing.before.people.get(person.handle);
  if (old) checkOwnChange(old, person, hearing);
  else admit(person, hearing);
}

export function hearDeparture({ data: { handle } }: DepartureChange, hearing: LedgerHearing): void {
  demandOwner("remove a person", hearing);
  if (!policyOf(hearing.state).owners.includes(handle)) return;
  const mend = "Take them out of `owners` in ledger.yaml first, in a submission of its own.";
  hearing.refuse("", { rule: "owner-leaves", message: `${handle} is an owner`, mend });
}

/** One person under two names defeats independence, so owners admit people unless they say otherwise. */
function admit(person: PersonData, hearing: LedgerHearing): void {
  const { vouched, people } = hearing.standing;
  const open = policyOf(hearing.state).membership === "open";
  const returning = hearing.before.people.history(person.handle).length > 0;
  const ranked = person.split || person.agents?.some(({ tier }) => tier);
  if (open && !returning && !ranked && (vouched || people.includes(person.handle))) return;
  hearing.wait("", {
    rule: "new-person",
    message: `${person.handle} waits for an owner${open && ranked ? ", who alone sets `split` and `tier`" : " to admit them"}`,
    mend: "An owner lands it with `gatebook reduce <ref> --as-owner`, or adds the file.",
  });
}

function checkOwnChange(old: PersonData, person: PersonData, hearing: LedgerHearing): void {
  const fixed = ({ email, github, split, agents = [] }: PersonData): string =>
    canonicalJson({ email, github, split, agents: agents.map(({ key: _, model: __, ...agent }) => agent) });
  if (!hearing.standing.people.includes(person.handle)) demandOwner(`change ${person.handle}'s file for them`, hearing);
  else if (fixed(old) !== fixed(person))
    demandOwner("change more than a person's name, keys, models and text", hearing);
}

function checkAgents({ key, agents = [] }: PersonData, hearing: LedgerHearing): void {
  checkKey(key, "/key", hearing);
  for (const [index, agent] of agents.entries()) {
    checkKey(agent.key, `/agents/${index}/key`, hearing);
    if (agents.findIndex(({ name }) => name === agent.name) === index) continue;
    const message = `two agents are called ${agent.name}`;
    hearing.refuse(`/agents/${index}/name`, { rule: "duplicate-name", message, mend: "Rename one of them." });
  }
}

function checkKey(key: string | undefined, pointer: string, hearing: LedgerHearing): void {
  if (key === undefined || isUsableSshKey(key)) return;
  const mend = "Paste the whole line of a .pub file: Ed25519, ECDSA, or RSA of at least 2048 bits.";
  hearing.refuse(pointer, { rule: "bad-key", message: "this is not an SSH public key that can be checked", mend });
}

/** An address or an account says who sent something, so it can be only one person's. */
function checkIdentity(person: PersonData, hearing: LedgerHearing): void {
  for (const field of ["email", "github"] as const) {
    if (person[field] === undefined) continue;
    const holder = hearing.state.people
      .values()
      .find((other) => other.handle !== person.handle && other[field] === person[field]);
    if (!holder) continue;
    const message = `${holder.handle} already has this \`${field}\``;
    hearing.refuse(`/${field}`, {
      rule: "duplicate-identity",
      message,
      mend: "Give the person's own, or leave it out.",
    });
  }
}
