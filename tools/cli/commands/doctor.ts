import { checkMachine } from "../../runner/doctor/doctor.ts";
import type { Call, Reply } from "../command.ts";
import { oneLine, print } from "../terminal.ts";

export async function run({ dir, options: { offline } }: Call<{ offline?: boolean }>): Promise<Reply> {
  const checks = await checkMachine(dir, { offline, announce: (message) => print(oneLine(message), process.stderr) });
  const lines = checks.flatMap(({ topic, level, message, mend }) => [
    `${level.padEnd(9)}${topic.padEnd(12)}${oneLine(message)}`,
    ...(mend ? [`${" ".repeat(21)}mend: ${oneLine(mend)}`] : []),
  ]);
  const failed = checks.some(({ level }) => level === "missing");
  return { json: { ok: !failed, checks }, text: lines.join("\n"), failed };
}
