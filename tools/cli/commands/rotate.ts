import { resolve } from "node:path";
import { wrongCall } from "../../core/diagnostic.ts";
import { replaceLostKeys, rotate } from "../../writer/rotate.ts";
import { Writer } from "../../writer/writer.ts";
import type { Call, Reply } from "../command.ts";
import { replyTo } from "../reduction.ts";

export async function run({
  dir,
  options: { lost, as, key },
}: Call<{ lost?: boolean; as?: string; key?: string }>): Promise<Reply> {
  if (!lost && (as || key))
    throw wrongCall("--as and --key are for a key that is lost.", "Add --lost, or leave them out.");
  const writer = new Writer(dir);
  const rotated = await (lost ? replaceLostKeys(writer, { as, keyFile: key && resolve(dir, key) }) : rotate(writer));
  const reply = replyTo(rotated, "did");
  if (!rotated.key) return { ...reply, failed: true };
  const text = `${reply.text}

New verifier key (${lost ? "give it to your readers: `verify` tells them of a break in custody" : "the old one still pins this ledger"}):
  ${rotated.key}
New private keys (back this file up, and put its text wherever GATEBOOK_KEY is set):
  ${rotated.keyFile}`;
  return { ...reply, text };
}
