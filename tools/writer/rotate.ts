import { existsSync, readFileSync } from "node:fs";
import { wrongCall } from "../core/diagnostic.ts";
import { isUsableSshKey } from "../core/ssh-signature.ts";
import { keysOf } from "../core/state.ts";
import type { RotateChange } from "../ledger/changes.ts";
import { rotationChange } from "../ledger/rotate.ts";
import { type Rotation, signRotation, statementOf } from "../log/rotation.ts";
import { agentFor } from "../store/blank.ts";
import { findKeys, generateKeys, publicKeysOf, requireKeys, storeKeys } from "../store/keys.ts";
import { CHECKPOINT } from "../store/log-files.ts";
import { hostOffer } from "./host-offer.ts";
import type { Landing } from "./landing.ts";
import type { Reduction } from "./results.ts";
import { sshSign } from "./sign.ts";
import { checkoutGuard } from "./working-tree.ts";
import type { Task, Writer } from "./writer.ts";

type Rotated = Reduction & { key?: string; keyFile?: string };
type Signer = (rotation: Rotation, landing: Landing) => Pick<RotateChange["data"], "signature" | "lost">;

/** Hands the log over to new keys. The old ones are kept, since ballots that are already sealed need them. */
export function rotate(writer: Writer): Promise<Rotated> {
  return handOver(
    (task) => writer.transact(task),
    (rotation, { state }) => ({ signature: signRotation(rotation, requireKeys(keysOf(state).key).seed) }),
  );
}

/** The same where the old keys are lost. `keyFile` is the owner's private SSH key, by default their registered one. */
export function replaceLostKeys(writer: Writer, { as, keyFile }: { as?: string; keyFile?: string }): Promise<Rotated> {
  return handOver(
    (task) => writer.takeOver(task),
    (rotation, landing) => {
      const { state, repository } = landing;
      if (findKeys(keysOf(state).key))
        throw wrongCall("The ledger key is here, and not lost.", "Run `gatebook rotate` with no flag.");
      const owner = agentFor({ root: repository.root, state }, as);
      const sshKey = keyFile ? publicHalfOf(keyFile) : state.people.get(owner)?.key;
      if (!sshKey)
        throw wrongCall(
          `No SSH key is registered for ${owner}.`,
          "Name a private one with --key. `ssh-keygen -t ed25519` makes one.",
        );
      const checkpoint = Buffer.from(landing.read([CHECKPOINT])[0] ?? []).toString();
      const registered = state.people.get(owner)?.key;
      const spelt = registered?.split(" ")[1] === sshKey.split(" ")[1] ? (registered as string) : sshKey;
      return { signature: sshSign(statementOf(rotation), sshKey, keyFile), lost: { owner, sshKey: spelt, checkpoint } };
    },
  );
}

function publicHalfOf(keyFile: string): string {
  const file = keyFile.replace(/(\.pub)?$/, ".pub");
  const line = existsSync(file) ? readFileSync(file, "utf8").split(/\s+/, 2).join(" ") : "";
  if (isUsableSshKey(line)) return line;
  throw wrongCall(
    `There is no usable SSH public key at ${file}.`,
    "Give --key a private key that has its .pub beside it.",
  );
}

async function handOver(transact: (task: Task) => Promise<Reduction>, sign: Signer): Promise<Rotated> {
  const keys = await generateKeys();
  let stored = {};
  const reduction = await transact(async (landing, position) => {
    const { state } = landing;
    const { origin } = keysOf(state);
    const { key, ballotKey } = await publicKeysOf(origin, keys);
    const signed = sign({ origin, size: state.size, key, ballotKey }, landing);
    // Before anything is signed with it: a log whose key was never stored could not be written again.
    const keyFile = storeKeys(key, keys);
    const offer = { ...hostOffer("rotate", state, {}), fileless: [rotationChange({ key, ballotKey, ...signed })] };
    const result = await landing.offer(offer, { veto: checkoutGuard(landing.repository, position)(offer.source) });
    landing.results.push(result);
    stored = result.result === "landed" ? { key, keyFile } : {};
  });
  return { ...reduction, ...stored };
}
