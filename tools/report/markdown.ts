/**
 * Untrusted text, for one line or table cell of a view. Nothing in it is markup on a forge: no link, image, tag,
 * formula, mention or reference to an issue.
 */
export function plain(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .replace(/[\\`*_[\]<>|~$&]/g, "\\$&")
    .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, "$&\u2060");
}

/** Cells are taken as Markdown. A table with no rows is left out. */
export function table(head: string[], rows: string[][]): string {
  if (!rows.length) return "";
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A section with no content is left out. */
export function section(heading: string, content: string): string {
  return content && `## ${heading}\n\n${content}`;
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}

export function page(...blocks: string[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
