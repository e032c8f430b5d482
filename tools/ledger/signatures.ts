// An agent signs a submission by adding a file `inbox/<agent>.sig`: JSON with `agent`, `base` and `signature`.
// The signature is OpenSSH's, in the namespace `gatebook`, over the message below.
import { isObject } from "../core/json.ts";
import type { Signature, Submission } from "../core/submission.ts";
import { canonicalJson } from "../log/canonical-json.ts";
import { digestOf } from "../log/digest.ts";

export const SIGNATURE_NAMESPACE = "gatebook";

export type SignatureFile = Signature & { base: number };

/** A digest of everything in a submission: each path, with the digest of its canonical content. */
export function submissionDigest({ changes, unchanged }: Pick<Submission, "changes" | "unchanged">): string {
  const sources = changes.flatMap(({ source }) => (source ? [[source.path, source.digest]] : []));
  return digestOf({ ...unchanged, ...Object.fromEntries(sources) });
}

export function signedMessage(message: { origin: string; base: number; agent: string; digest: string }): string {
  const { origin, base, agent, digest } = message;
  return canonicalJson({ origin, base, agent, digest });
}

export function signaturePath(agent: string): string {
  return `inbox/${agent.replace("/", ".")}.sig`;
}

export function writeSignatureFile({ agent, base, signature }: SignatureFile): string {
  return `${JSON.stringify({ agent, base, signature }, null, 2)}\n`;
}

export function readSignatureFile(text: string): SignatureFile | undefined {
  try {
    const file: unknown = JSON.parse(text);
    if (!isObject(file)) return undefined;
    const { agent, base, signature } = file;
    if (typeof agent !== "string" || typeof signature !== "string" || typeof base !== "number") return undefined;
    const sound =
      /^[\w/-]{1,80}$/.test(agent) && /^[ -~\n]*$/.test(signature) && Number.isSafeInteger(base) && base > 0;
    return sound ? { agent, base, signature } : undefined;
  } catch {
    return undefined;
  }
}
