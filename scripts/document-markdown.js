// The Markdown that the generated references share.

export const code = (text) => `\`${text}\``;

export const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

export const table = (header, rows) => [header, header.map(() => "---"), ...rows].map(row).join("\n");

/** Code spans stay as they are. Elsewhere, what Markdown would take for markup is escaped. */
export function prose(text) {
  const line = text.replaceAll(/\s+/g, " ");
  return line.replaceAll(/(`[^`]*`)|[\\<*_[$]/g, (match, span) => span ?? `\\${match}`);
}
