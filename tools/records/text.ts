import type { Diagnostic } from "../core/diagnostic.ts";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

export function withLineFeeds(text: string): string {
  return text.replaceAll(/\r\n?/g, "\n");
}

/** A file's text, without a byte order mark and with LF line ends. */
export function readText(file: string, bytes: Uint8Array): { text?: string; diagnostics: Diagnostic[] } {
  try {
    // UTF-16 without a byte order mark is valid UTF-8 in which every other character is NUL.
    if (!bytes.includes(0)) return { text: withLineFeeds(UTF8.decode(bytes)), diagnostics: [] };
  } catch {
    // The decoder says no more than the diagnostic does.
  }
  const problem = {
    rule: "encoding",
    message: "The file is not UTF-8 text, or holds NUL bytes.",
    mend: "Save it as UTF-8.",
  };
  return { diagnostics: [{ ...problem, level: "error", file, line: 1 }] };
}
