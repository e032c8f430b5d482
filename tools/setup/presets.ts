// A preset fits a new ledger to a field: settings for `ledger.yaml`, and a closing section for each brief.

import { readdirSync } from "node:fs";
import { parse, stringify } from "yaml";
import { wrongCall } from "../core/diagnostic.ts";
import type { RuleSet } from "../core/rule-sets.ts";
import { listed } from "../core/wording.ts";
import { TEMPLATES, template } from "../store/templates.ts";

interface Preset {
  policy: { sections: string[] };
  /** Further settings, for rules that have tests. */
  withTests?: object;
  lab: string;
  /** What passing each gate means. */
  gates: Record<string, string>;
  briefs: Record<string, string>;
  /** How to ask the field's archives for a table, as the `url` of a source. */
  archives: string;
}

const READ_THE_GATES = ["R3", "L", "R4", "R5", "R8"];
const FETCH_DATA = ["M0", "R3", "L"];
const READ_THE_SECTIONS = ["R6", "R7", "R8"];

/** The first files of a ledger, by path under `ledger/`, fitted to a preset. */
export function withPreset(files: Record<string, string>, preset: Preset, rules: RuleSet): Record<string, string> {
  const policy = { ...preset.policy, ...(rules.tests && preset.withTests) };
  const fitted = Object.entries(files).map(([path, text]) => {
    if (path === "ledger.yaml") return [path, `${text}\n# From the preset.\n${stringify(policy)}`];
    const role = /^roles\/(.*)\.md$/.exec(path)?.[1];
    return [path, role ? `${text}\n${closingOf(role, preset, rules)}` : text];
  });
  return Object.fromEntries(fitted);
}

function closingOf(role: string, { lab, gates, policy, briefs, archives }: Preset, rules: RuleSet): string {
  const meanings = Object.entries(gates).map(([gate, meaning]) => `- \`${gate}\`: ${meaning}.`);
  const parts = [
    "## In this lab",
    [lab, briefs[role]].filter(Boolean).join(" "),
    rules.tests && FETCH_DATA.includes(role) && archives.trim(),
    READ_THE_GATES.includes(role) && `The gates, and what passing each means:\n\n${meanings.join("\n")}`,
    READ_THE_SECTIONS.includes(role) && `A draft's headings are ${listed(policy.sections)}.`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function presetNamed(name: string): Preset {
  const names = readdirSync(new URL("presets/", TEMPLATES)).map((file) => file.replace(".yaml", ""));
  const found = names.find((each) => each === name.toLowerCase());
  if (!found) throw wrongCall(`There is no preset "${name}".`, `Give --preset with ${listed(names, "or")}.`);
  return parse(template(`presets/${found}.yaml`));
}
