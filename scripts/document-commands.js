// Writes the reference of commands and flags to the path given, or to docs/reference/commands.md.
import { writeFileSync } from "node:fs";
import { COMMANDS } from "../dist/cli/table.js";
import { code, prose } from "./document-markdown.js";

function section({ usage, summary, options, lists }) {
  const flags = Object.entries({ ...options, ...lists }).map(([flag, text]) => `- ${code(flag)}: ${prose(text)}`);
  const parts = [`## ${usage.split(" ")[0]}`, `${code(`gatebook ${usage}`)}: ${prose(summary)}.`, flags.join("\n")];
  return parts.filter(Boolean).join("\n\n");
}

const opening = `# Commands

\`npm run docs\` generates this page from \`tools/cli/table.ts\`, as \`gatebook help <command>\` does its text.

Every command takes \`-C <dir>\` and \`--json\`, and works from any subfolder or linked worktree. Exit 0 is success, 1 a refusal
or a failed check, and 2 a wrong call. [Rules](rules.md) lists the diagnostics.`;

writeFileSync(process.argv[2] ?? "docs/reference/commands.md", `${[opening, ...COMMANDS.map(section)].join("\n\n")}\n`);
