// Records to fill in. A field left empty is refused with its line, so an untouched record can never land.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { authorOf, handleOf, rosterOf } from "../core/people.ts";
import { fileOf, policyOf } from "../core/state.ts";
import { likeliest, listed } from "../core/wording.ts";
import { askGit } from "../git/git.ts";
import { sha256Hex } from "../log/digest.ts";
import { fromRoot } from "./log-files.ts";
import { filesOnDisk, type Ledger } from "./open.ts";

export const HANDLE = /^[a-z0-9][a-z0-9_-]{0,38}$/i;

export function blankPerson(handle: string): string {
  return [
    "---",
    "kind: person",
    `name: ${handle}`,
    "# email: you@example.org    # the address on your commits",
    "# github: 1001              # your numeric account id",
    "# key: ssh-ed25519 AAAA…    # for `gatebook sign`",
    "# agents:",
    "#   - { name: claude, family: anthropic }",
    "---\n",
  ].join("\n");
}

/** The agent that was named, or else the person with git's address, or else the only owner. */
export function agentFor({ root, state }: Pick<Ledger, "root" | "state">, named?: string): string {
  const agent = named?.toLowerCase();
  if (agent && (authorOf(state, agent) || hasUnlandedFile({ root, state }, handleOf(agent)))) return agent;
  const email = askGit({ root }, ["config", "user.email"])?.toLowerCase();
  const { owners } = policyOf(state);
  const person = state.people.values().find((one) => email && one.email === email)?.handle;
  const found = agent ? undefined : (person ?? (owners.length === 1 ? owners[0] : undefined));
  if (found) return found;
  const known = rosterOf(state).map((author) => author.agent);
  const close = agent && likeliest(agent, known);
  const message = agent
    ? `This ledger has no agent ${agent}.`
    : "No person here has git's address, and there are several owners.";
  const mend = `Give --as with ${close || listed(known.slice(0, 8), "or")}, or add a person with \`gatebook new person <handle>\`.`;
  throw new GatebookError({ rule: "unknown-agent", message, mend }, 2);
}

/** A person, or a new agent of theirs, may arrive in the same submission as their first records. */
function hasUnlandedFile({ root, state }: Pick<Ledger, "root" | "state">, handle: string): boolean {
  const path = `people/${handle}.md`;
  const [bytes] = filesOnDisk(root)([path]);
  return bytes !== undefined && sha256Hex(bytes) !== fileOf(state, path)?.sha256;
}

export function slugOf(text: string): string {
  const words = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["untitled"];
  return words.join("-").slice(0, 48).replace(/-$/, "");
}

/** Records land in the order of their names, so each is numbered after those that are there. */
export function nextInboxPath(root: string, title: string): string {
  const folder = join(root, fromRoot("inbox"));
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const last = names.reduce((most, name) => Math.max(most, Number(/^(\d{4})-/.exec(name)?.[1] ?? 0)), 0);
  return `inbox/${String(last + 1).padStart(4, "0")}-${slugOf(title)}.md`;
}

export function writeNew(root: string, path: string, text: string | Uint8Array): void {
  const file = join(root, fromRoot(path));
  if (existsSync(file)) {
    throw new GatebookError({
      rule: "file-exists",
      message: `${fromRoot(path)} already exists.`,
      mend: "Edit that file.",
    });
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: "wx" });
}
