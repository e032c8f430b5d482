import { rotate } from "../../writer/rotate.ts";
import { Writer } from "../../writer/writer.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({ dir }: Call): Promise<Reply> {
  const rotated = await rotate(new Writer(dir));
  const reply = replyTo(rotated, "did");
  if (!rotated.key) return { ...reply, failed: true };
  const text = `${reply.text}

New verifier key (the old one still pins this ledger):
  ${rotated.key}
New private keys (back this file up, and put its text wherever GATEBOOK_KEY is set):
  ${rotated.keyFile}`;
  return { ...reply, text };
}
