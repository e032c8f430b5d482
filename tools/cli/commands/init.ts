import { wrongCall } from "../../core/diagnostic.ts";
import { NEWEST_RULES } from "../../core/rule-sets.ts";
import { presetsOnPath } from "../../engines/launch.ts";
import { findRepository } from "../../git/git.ts";
import { remotesOf } from "../../git/remotes.ts";
import { type InitOptions, init } from "../../setup/init.ts";
import { parseAgent } from "../agent-flag.ts";
import { mayAsk } from "../ask.ts";
import type { Call, Reply } from "../command.ts";
import { countOf } from "../count.ts";
import { askOwner, offerOf, withEngines } from "../engine-offer.ts";
import { BACK_UP, settingsToMake } from "../settings.ts";

const ON_OLD_RULES =
  "\nIt is on rules 1, whose gates are replayed and not tested. Give --rules 2, or run `gatebook upgrade`.";

export async function run({
  dir,
  options,
  json,
}: Call<
  Omit<Partial<InitOptions>, "github" | "rules"> & {
    github?: string;
    rules?: string;
    agent?: string[];
    engine?: string[];
  }
>): Promise<Reply> {
  const asks = !options.owner && mayAsk(json);
  const { owner, agent = [], engine = [], ...rest } = { ...options, ...(asks && (await askOwner(options.engine))) };
  if (!owner)
    throw wrongCall("A ledger needs an owner.", "Run `gatebook init --owner <handle>`, with a short name such as ada.");
  const repository = findRepository(dir);
  const isLocal = mayAsk(json) && options.github === undefined && !(repository && remotesOf(repository).length > 0);
  const made = await init(dir, {
    ...rest,
    ...(isLocal && { workflows: false }),
    owner,
    rules: countOf("--rules", options.rules, Number.MAX_SAFE_INTEGER) ?? (asks ? NEWEST_RULES.number : undefined),
    github: countOf("--github", options.github, Number.MAX_SAFE_INTEGER),
    ...withEngines(owner, agent.map(parseAgent), engine),
  });
  const onPath = presetsOnPath();
  const text = `Made a ledger in ${made.root}, on the branch ${made.branch}.${options.rules || asks ? "" : ON_OLD_RULES}

Verifier key (public; readers pin it with \`gatebook verify --key\`):
  ${made.key}
Private keys, without which nothing more can land:
  ${made.keyFile}
${BACK_UP}
${made.workflows.length > 0 ? `\n${settingsToMake(made)}\n` : isLocal ? "\nOnce the lab is on GitHub, `gatebook workflows` writes its workflows.\n" : ""}
Next:
  gatebook new idea "<title>"   write an idea to the inbox
  gatebook reduce               land it
  gatebook status               see where everything stands`;
  return { json: { ...made, onPath }, text: text + (engine.length > 0 ? "" : offerOf(owner, onPath)) };
}
