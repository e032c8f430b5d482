import type { PresetName } from "./presets.ts";
import type { EngineReport } from "./report.ts";

export function reportOfPreset(_preset: PresetName, _output: string): EngineReport {
  return {};
}
