import { planUpgrade, upgrade, upgradeInWords } from "../../setup/upgrade.ts";
import { agentFor } from "../../store/blank.ts";
import { openLedger } from "../../store/open.ts";
import { Writer } from "../../writer/writer.ts";
import { agrees, mayAsk } from "../ask.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";
import { print } from "../terminal.ts";

export async function run({
  dir,
  options,
  json,
}: Call<{ as?: string; dryRun?: boolean; yes?: boolean }>): Promise<Reply> {
  const ledger = openLedger(dir);
  const plan = planUpgrade(ledger.state, ledger.read);
  const described = { ...plan, briefs: Object.keys(plan.briefs) };
  const words = upgradeInWords(plan).join("\n");
  if (options.dryRun) return { json: described, text: `${words}\nNothing was changed.` };
  const asks = !options.yes && mayAsk(json);
  if (asks) print(words);
  if (asks && !(await agrees("Upgrade?"))) return { json: described, text: "Nothing was changed." };
  const reduction = await upgrade(new Writer(dir), agentFor(ledger, options.as));
  const reply = replyTo(reduction, "did");
  const failed = reduction.submissions
    .slice(-2)
    .some(({ source, result }) => source === "upgrade" && result !== "landed");
  return { json: { ...described, ...reduction }, text: asks ? reply.text : `${words}\n\n${reply.text}`, failed };
}
