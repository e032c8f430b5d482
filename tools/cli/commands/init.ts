import { wrongCall } from "../../core/diagnostic.ts";
import { type InitOptions, init } from "../../reducer/init.ts";
import type { Call, Reply } from "../command.ts";

export async function run({ dir, options }: Call<Partial<InitOptions> & { agent?: string[] }>): Promise<Reply> {
  const { owner, agent = [], ...rest } = options;
  if (!owner)
    throw wrongCall("A ledger needs an owner.", "Run `gatebook init --owner <handle>`, with a short name such as ada.");
  const made = await init(dir, { ...rest, owner, agents: agent.map(parseAgent) });
  const text = `Made a ledger in ${made.root}, on the branch ${made.branch}.

Verifier key (public; readers pin it with \`gatebook verify --key\`):
  ${made.key}
Private keys (back this file up; without it nothing more can land):
  ${made.keyFile}

Next:
  gatebook new idea "<title>"   write an idea to the inbox
  gatebook reduce               land it
  gatebook status               see where everything stands`;
  return { json: made, text };
}

function parseAgent(text: string): { name: string; family: string } {
  const [name, family, ...rest] = text.split(":");
  if (name && family && rest.length === 0) return { name, family };
  throw wrongCall(`"${text}" does not name an agent and its family.`, "Write it as --agent claude:anthropic.");
}
