import { wrongCall } from "../../core/diagnostic.ts";
import { presetsOnPath } from "../../engines/launch.ts";
import { type InitOptions, init } from "../../reducer/init.ts";
import type { Call, Reply } from "../command.ts";
import { askOwner, offerOf, withEngines } from "../engine-offer.ts";

export async function run({
  dir,
  options,
  json,
}: Call<Partial<InitOptions> & { agent?: string[]; engine?: string[] }>): Promise<Reply> {
  const mayAsk = !options.owner && !json && process.stdin.isTTY && process.stdout.isTTY;
  const { owner, agent = [], engine = [], ...rest } = { ...options, ...(mayAsk && (await askOwner(options.engine))) };
  if (!owner)
    throw wrongCall("A ledger needs an owner.", "Run `gatebook init --owner <handle>`, with a short name such as ada.");
  const made = await init(dir, { ...rest, owner, ...withEngines(owner, agent.map(parseAgent), engine) });
  const onPath = presetsOnPath();
  const text = `Made a ledger in ${made.root}, on the branch ${made.branch}.

Verifier key (public; readers pin it with \`gatebook verify --key\`):
  ${made.key}
Private keys (back this file up; without it nothing more can land):
  ${made.keyFile}

Next:
  gatebook new idea "<title>"   write an idea to the inbox
  gatebook reduce               land it
  gatebook status               see where everything stands`;
  return { json: { ...made, onPath }, text: text + (engine.length > 0 ? "" : offerOf(owner, onPath)) };
}

function parseAgent(text: string): { name: string; family: string } {
  const [name, family, ...rest] = text.split(":");
  if (name && family && rest.length === 0) return { name, family };
  throw wrongCall(`"${text}" does not name an agent and its family.`, "Write it as --agent claude:anthropic.");
}
