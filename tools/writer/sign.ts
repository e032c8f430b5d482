import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Diagnostic, GatebookError, hasErrors } from "../core/diagnostic.ts";
import { handleOf, type PersonData, signingKeyOf } from "../core/people.ts";
import { sshSignatureHolds } from "../core/ssh-signature.ts";
import { keysOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { LedgerSubmission } from "../ledger/changes.ts";
import { prepare } from "../ledger/prepare.ts";
import {
  SIGNATURE_NAMESPACE,
  signaturePath,
  signedMessage,
  submissionDigest,
  writeSignatureFile,
} from "../ledger/signatures.ts";
import type { State } from "../ledger/state.ts";
import { placeOf } from "../ledger/write-set.ts";
import { agentFor } from "../store/blank.ts";
import { fromRoot } from "../store/log-files.ts";
import { startDryRun } from "./check.ts";
import { readWorkingTree } from "./working-tree.ts";

export interface Signed {
  signatures: { agent: string; file: string }[];
  diagnostics: Diagnostic[];
}

/** Signs the working tree's submission as one agent, or as each that its records name and that has a key. */
export async function sign(
  dir: string,
  { agent, keyFile }: { agent?: string; keyFile?: string } = {},
): Promise<Signed> {
  const landing = await startDryRun(dir);
  const { state, repository } = landing;
  const { offer } = readWorkingTree(landing);
  if (!("changes" in offer)) return { signatures: [], diagnostics: offer.diagnostics };
  const changes = offer.changes.filter(({ path }) => placeOf(path).kind !== "signature");
  const { submission, diagnostics } = prepare(state, { ...offer, changes });
  if (hasErrors(diagnostics)) return { signatures: [], diagnostics };
  if (submission.changes.length === 0)
    throw problem("nothing-to-sign", "Nothing under ledger/ has changed.", "Write the records first.");

  const named = agent ? [agent.toLowerCase()] : agentsIn(submission);
  const agents = named.length > 0 ? named : [agentFor({ root: repository.root, state })];
  const signers = agents.flatMap((agent) => {
    const person = personOf(state, submission, handleOf(agent));
    const key = person && signingKeyOf(person, agent);
    return key ? [{ agent, key }] : [];
  });
  if (signers.length === 0) {
    const mend =
      "Add the line of a .pub file as `key` in the person's file under ledger/people/, or name another signer with --as.";
    throw problem("no-signing-key", `No key is registered for ${listed(agents, "or")}.`, mend);
  }

  const { base } = submission;
  const digest = submissionDigest(submission);
  const signatures = signers.flatMap(({ agent, key }) => {
    const message = signedMessage({ origin: keysOf(state).origin, base, agent, digest });
    const signature = sshSign(message, key, keyFile);
    if (!sshSignatureHolds(signature, message, SIGNATURE_NAMESPACE, key)) return [];
    const file = fromRoot(signaturePath(agent));
    mkdirSync(dirname(join(repository.root, file)), { recursive: true });
    writeFileSync(join(repository.root, file), writeSignatureFile({ agent, base, signature }));
    return { agent, file };
  });
  if (signatures.length > 0) return { signatures, diagnostics };
  throw problem(
    "wrong-key",
    `${keyFile} is not the key that is registered for ${listed(agents, "or")}.`,
    "Give that key with --key.",
  );
}

function agentsIn({ changes }: LedgerSubmission): string[] {
  const named = changes.flatMap(({ data }) => ("agent" in data ? data.agent : []));
  const people = changes.flatMap(({ kind, data }) => (kind === "person" ? data.handle : []));
  return [...new Set([...named, ...people])];
}

/** A known person signs with the key that the ledger has, even to change it. A newcomer signs with the one they bring. */
function personOf(state: State, { changes }: LedgerSubmission, handle: string): PersonData | undefined {
  const [brought] = changes.flatMap(({ kind, data }) => (kind === "person" && data.handle === handle ? data : []));
  return state.people.get(handle) ?? brought;
}

export function sshSign(message: string, publicKey: string, keyFile = keyFileFor(publicKey)): string {
  const folder = mkdtempSync(join(tmpdir(), "gatebook-sign-"));
  try {
    // Given only a public key, ssh-keygen asks the SSH agent. The message goes in a file, so that it can ask for a passphrase.
    writeFileSync(join(folder, "key.pub"), `${publicKey}\n`, { mode: 0o600 });
    writeFileSync(join(folder, "message"), message);
    const args = [
      "-Y",
      "sign",
      "-q",
      "-n",
      SIGNATURE_NAMESPACE,
      "-f",
      keyFile ?? join(folder, "key.pub"),
      join(folder, "message"),
    ];
    const { status, stderr, error } = spawnSync("ssh-keygen", args, {
      stdio: ["inherit", "ignore", "pipe"],
      encoding: "utf8",
    });
    if (error)
      throw problem(
        "no-ssh-keygen",
        `ssh-keygen could not be started: ${error.message}.`,
        "Install OpenSSH 8.1 or later.",
      );
    if (status !== 0)
      throw problem(
        "cannot-sign",
        `ssh-keygen could not sign: ${stderr.trim()}`,
        "Give the private key with --key, or add it to your SSH agent.",
      );
    return readFileSync(join(folder, "message.sig"), "utf8");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The public key in `~/.ssh` that is the registered one. ssh-keygen finds its private half. */
function keyFileFor(publicKey: string): string | undefined {
  const folder = join(homedir(), ".ssh");
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".pub")) : [];
  return files
    .map((name) => join(folder, name))
    .find((file) => readFileSync(file, "utf8").split(/\s+/)[1] === publicKey.split(" ")[1]);
}

function problem(rule: string, message: string, mend: string): GatebookError {
  return new GatebookError({ rule, message, mend });
}
