import { PRESETS, type PresetName } from "./presets.ts";
import type { EngineReport } from "./report.ts";

/** `output` is the attempt's log, as the supervisor wrote it. `now` is in milliseconds. */
export function reportOfPreset(preset: PresetName, output: string, now = Date.now()): EngineReport {
  try {
    return PRESETS[preset].report(output, now);
  } catch (error) {
    // Another version of the CLI may shape its events otherwise. Its usage is then unknown, and its work still lands.
    if (error instanceof TypeError) return {};
    throw error;
  }
}
