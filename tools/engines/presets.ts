// The agent CLIs that Gatebook knows how to run without a terminal.
import { CLAUDE } from "./preset-claude.ts";
import { CODEX } from "./preset-codex.ts";
import { MOST_TURNS, type Preset } from "./preset-contract.ts";
import { GEMINI } from "./preset-gemini.ts";
import { OPENCODE } from "./preset-opencode.ts";

export type { Preset };

/** It prints prose and no events, so nothing of its output is known to be its own. */
const HERMES: Preset = {
  program: "hermes",
  // Without --yolo it refuses `python -c` and `node -e`, since nobody is there to allow them.
  args: ["chat", "-Q", "--yolo", "--query-file", "-", "--max-turns", String(MOST_TURNS)],
  modelFlag: "--model",
  credentials: [],
  report: () => ({}),
  limit: /rate.?limit|usage limit|HTTP 429/i,
  sandboxed: false,
  checked: null,
};

export const PRESETS = { claude: CLAUDE, codex: CODEX, gemini: GEMINI, opencode: OPENCODE, hermes: HERMES };

export type PresetName = keyof typeof PRESETS;

/** What any other command prints at a usage limit. It may also just exit with EX_TEMPFAIL. */
export const ANY_LIMIT =
  /rate.?limit|usage limit|too many requests|quota (is )?(exceeded|exhausted)|\b(HTTP|status|error) 429\b/i;
export const EX_TEMPFAIL = 75;
