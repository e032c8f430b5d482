// Sealing and opening ballots with age. The format is in core/ballot.ts.
import { randomBytes } from "node:crypto";
import {
  commitmentTo,
  type Opening,
  openingText,
  type Unsealed,
  type UnsealRequest,
  unsealedFrom,
  unsealKey,
} from "../core/ballot.ts";
import { CURRENT } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { findKeys } from "../store/keys.ts";

export async function seal(
  poll: string,
  agent: string,
  vote: Opening["vote"],
  ballotKey: string,
): Promise<{ commitment: string; sealed: string }> {
  const { Encrypter } = await import("age-encryption");
  const opening = { vote, salt: randomBytes(32).toString("hex") };
  const encrypter = new Encrypter();
  encrypter.addRecipient(ballotKey);
  const sealed = Buffer.from(await encrypter.encrypt(openingText(opening))).toString("base64");
  return { commitment: commitmentTo(poll, agent, opening), sealed };
}

/** The ballot keys that this machine holds, old ones too: a ballot may have been sealed before a rotation. */
export function identitiesOf(state: State): string[] {
  return state.keys.history(CURRENT).flatMap(({ key }) => findKeys(key)?.identity ?? []);
}

/** A poll's ballots are opened all together or not at all, so that no vote reaches the log while it is open. */
export async function unseal(requests: UnsealRequest[], identities: string[]): Promise<Record<string, Unsealed>> {
  const seen = await Promise.all(
    requests.map(async (request) =>
      identities.length ? unsealedFrom(request, await decrypted(request, identities)) : null,
    ),
  );
  const stuck = new Set(
    requests.filter(({ purpose }, index) => purpose === "open" && !seen[index]?.opening).map(({ poll }) => poll),
  );
  return Object.fromEntries(
    requests.map((request, index) => [
      unsealKey(request),
      request.purpose === "open" && stuck.has(request.poll) ? null : (seen[index] ?? null),
    ]),
  );
}

async function decrypted({ sealed }: UnsealRequest, identities: string[]): Promise<string | undefined> {
  const { Decrypter } = await import("age-encryption");
  const decrypter = new Decrypter();
  for (const identity of identities) decrypter.addIdentity(identity);
  return decrypter.decrypt(Buffer.from(sealed, "base64"), "text").catch(() => undefined);
}
