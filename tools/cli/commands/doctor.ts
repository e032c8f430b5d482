import { checkMachine } from "../../runner/doctor.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine } from "../terminal.ts";

export async function run({ dir }: Call): Promise<Reply> {
  const checks = await checkMachine(dir);
  const lines = checks.flatMap(({ topic, level, message, mend }) => [
    `${level.padEnd(9)}${topic.padEnd(10)}${oneLine(message)}`,
    ...(mend ? [`${" ".repeat(19)}mend: ${oneLine(mend)}`] : []),
  ]);
  const failed = checks.some(({ level }) => level === "missing");
  return { json: { ok: !failed, checks }, text: lines.join("\n"), failed };
}
