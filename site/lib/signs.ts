const SIGNS = [
  [
    "good",
    "✓",
    "passed proposal-ready met holds held closed verified adopted answered carried resolved revealed merged landed confirmed came-true",
  ],
  ["bad", "✕", "failed missed killed refuted overdue upheld fails lost degraded refused did-not-come-true"],
  ["warn", "‖", "parked stalled paused disputed escalated doubt"],
  ["live", "◐", "developing supported partial provisional"],
  ["quiet", "–", "note cannot withdrawn dismissed moot void superseded left-undecided"],
] as const;

/** A status that is not listed, such as `open`, gets an empty ring. */
export function signOf(status: string): { tone: string; sign: string } {
  const word = status.replaceAll(" ", "-");
  const [tone, sign] = SIGNS.find(([, , statuses]) => statuses.split(" ").includes(word)) ?? ["quiet", "○"];
  return { tone, sign };
}

/** In the matrix, before a cell's count of shifts. */
export const CELL_SIGNS = { done: "", running: "▸", next: "→", blocked: "!" } as const;
