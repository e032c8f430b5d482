// `gatebook upgrade`: the owner's logged act, and then the briefs and the policy as the new rules read them.
import { isLive } from "../conveyor/state.ts";
import { GatebookError } from "../core/diagnostic.ts";
import { laterRules, type RuleSet } from "../core/rule-sets.ts";
import { rulesOf } from "../core/state.ts";
import { listed } from "../core/wording.ts";
import type { State } from "../ledger/state.ts";
import { writeRecord } from "../records/record.ts";
import { hostOffer } from "../writer/host-offer.ts";
import type { Reduction } from "../writer/results.ts";
import { checkoutGuard } from "../writer/working-tree.ts";
import type { Writer } from "../writer/writer.ts";
import { briefsUnder } from "./briefs.ts";

export interface UpgradePlan {
  from: number;
  to: number;
  /** Live ideas whose designs are unfrozen, so that R3 can give them tests. */
  unfrozen: string[];
  /** Ready, parked and killed ideas, which stay as they are. */
  kept: string[];
  /** The new text of each brief that is replaced or added, by path under `ledger/`. */
  briefs: Record<string, string>;
  /** Briefs that an owner has rewritten, and that still teach the old rules. */
  ownBriefs: string[];
}

export function planUpgrade(state: State, read: (path: string) => Uint8Array | undefined): UpgradePlan {
  const from = rulesOf(state);
  const to = laterRules(from).at(-1);
  if (!to) {
    const message = `This ledger is on rules ${from.number}, the newest that this release has.`;
    throw new GatebookError({ rule: "bad-upgrade", message, mend: "Nothing is needed." });
  }
  const ideas = state.ideas.values();
  return {
    from: from.number,
    to: to.number,
    unfrozen: ideas.flatMap((idea) => (isLive(idea) && idea.frozen ? idea.id : [])),
    kept: ideas.flatMap((idea) => (isLive(idea) ? [] : idea.id)),
    ...newBriefs(from, to, read),
  };
}

/** What a preset or an owner has added below a stock brief is kept. */
function newBriefs(
  from: RuleSet,
  to: RuleSet,
  read: (path: string) => Uint8Array | undefined,
): Pick<UpgradePlan, "briefs" | "ownBriefs"> {
  const old = briefsUnder(from);
  const plan = { briefs: {} as Record<string, string>, ownBriefs: [] as string[] };
  for (const [path, text] of Object.entries(briefsUnder(to))) {
    const [stock = "", present] = [old[path], new TextDecoder().decode(read(path))];
    if (text === stock) continue;
    if (!present || (stock && present.startsWith(stock))) plan.briefs[path] = text + present.slice(stock.length);
    else plan.ownBriefs.push(path);
  }
  return plan;
}

export function upgradeInWords({ from, to, unfrozen, kept, briefs, ownBriefs }: UpgradePlan): string[] {
  return [
    `The ledger moves from rules ${from} to rules ${to}, for good. Older releases of Gatebook can no longer open it.`,
    "A gate then passes only on frozen tests of sourced data, with controls and a second family's result.",
    "No evidence file is sourced yet. Vouch for the data with `gatebook add <file> --from <text>`.",
    unfrozen.length > 0 &&
      `${listed(unfrozen)}: unfrozen at no cost in repairs, with the gates reopened, so that R3 can add tests.`,
    unfrozen.length > 0 && "A standing FATAL or REFRAME whose anchor the new rules do not take becomes a doubt.",
    kept.length > 0 && `${listed(kept)}: left as they are, and marked "rules ${from}".`,
    Object.keys(briefs).length > 0 &&
      "The stock briefs are replaced, and settings that ledger.yaml leaves out take the new defaults.",
    ownBriefs.length > 0 &&
      `You have rewritten ${listed(ownBriefs)}. They are kept, so bring them up to date yourself.`,
  ].filter((line) => line !== false);
}

/** Both submissions go out in one push. */
export function upgrade(writer: Writer, agent: string): Promise<Reduction> {
  return writer.transact(async (landing, position) => {
    const veto = checkoutGuard(landing.repository, position)("upgrade");
    const read = (path: string): Uint8Array | undefined => landing.read([path])[0];
    const { to, briefs } = planUpgrade(landing.state, read);
    const land = async (files: Parameters<typeof hostOffer>[2]): Promise<boolean> => {
      const result = await landing.offer(hostOffer("upgrade", landing.state, files), { veto });
      landing.results.push(result);
      return result.result === "landed";
    };
    if (!(await land({ "inbox/upgrade.md": writeRecord({ kind: "upgrade", agent, rules: to }, "") }))) return;
    await land({ ...briefs, "ledger.yaml": read("ledger.yaml") ?? "" });
  });
}
