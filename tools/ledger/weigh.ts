import { type AnchorResult, failing, NO_INPUTS, resultOf } from "../core/anchor.ts";
import type { Anchor, PowerAnchor } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import { type CodeAnchor, type Replay, type ReplayRequest, replayRequest } from "../core/replay.ts";
import { policyOf } from "../core/state.ts";
import { likeliest } from "../core/wording.ts";
import type { LedgerHearing } from "./changes.ts";
import { weighCitation } from "./citations.ts";

/** Gives the observation of a replay, or notes that it is still needed. */
export type Observer = (request: ReplayRequest) => Replay | undefined;

const MALFORMED = failing("it cannot be replayed");

export function weighAnchor(
  anchor: Anchor,
  pointer: string,
  pureMathematics: boolean,
  hearing: LedgerHearing,
  observe: Observer,
): AnchorResult {
  if (!("code" in anchor)) return weighCitation(anchor, pointer, hearing);
  const files = filesOf(anchor, pointer, hearing);
  const sound = anchor.kind !== "power" || hasThreshold(anchor, pointer, hearing);
  if (!files || !sound) return MALFORMED;
  if (!anchor.inputs?.length && !pureMathematics) return failing(NO_INPUTS);
  const replay = observe(replayRequest(anchor, files, policyOf(hearing.before).sandbox));
  return replay ? resultOf(anchor, replay) : failing("it has not been replayed");
}

/** The digests of an anchor's code and inputs. Refuses a file that the ledger does not have. */
function filesOf(anchor: CodeAnchor, pointer: string, hearing: LedgerHearing): Record<string, string> | undefined {
  const { code, inputs = [] } = anchor;
  const cited = [[code, "code"], ...inputs.map((path, index) => [path, `inputs/${index}`])] as [string, string][];
  const digests = cited.map(([path, field]) => [path, digestOfEvidence(path, `${pointer}/${field}`, hearing)]);
  if (!/\.[cm]?js$/i.test(code)) {
    const mend = "Write it in JavaScript, with `readInput(path)` and `console.log`, in a file that ends in .js.";
    hearing.refuse(`${pointer}/code`, { rule: "no-runtime", message: `no sandbox can run ${code}`, mend });
    return undefined;
  }
  return digests.every(([, digest]) => digest) ? Object.fromEntries(digests) : undefined;
}

function digestOfEvidence(path: string, pointer: string, hearing: LedgerHearing): string | undefined {
  const file = path.startsWith("evidence/") ? hearing.state.files.get(path) : undefined;
  if (file && !file.redacted) return file.sha256;
  const evidence = hearing.state.spellings.values().filter((spelt) => !spelt.endsWith("/"));
  const meant = file ? undefined : (evidence.find((spelt) => spelt.endsWith(`/${path}`)) ?? likeliest(path, evidence));
  hearing.refuse(pointer, {
    rule: "unknown-file",
    message: file ? `${path} has been redacted` : `there is no evidence file ${path}`,
    mend: meant ? `Did you mean ${meant}?` : "Add the file under ledger/evidence/, and name it from `evidence/` on.",
  });
  return undefined;
}

function hasThreshold({ needs, expect }: PowerAnchor, pointer: string, hearing: LedgerHearing): boolean {
  const bounded = needs.atLeast !== undefined || needs.atMost !== undefined;
  if (bounded && typeof own(expect, needs.fact) === "number") return true;
  hearing.refuse(`${pointer}/needs`, {
    rule: "bad-threshold",
    message: bounded ? `\`expect\` has no number called ${needs.fact}` : "`needs` has no `atLeast` or `atMost`",
    mend: "Write it as `expect: { power: 0.06 }` with `needs: { fact: power, atLeast: 0.8 }`.",
  });
  return false;
}
