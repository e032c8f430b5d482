import { readdirSync } from "node:fs";
import { presetNamed } from "../../setup/presets.ts";
import { TEMPLATES } from "../../store/templates.ts";

/** A ledger does not record its preset. So it gets the template of one whose sections it has kept, for the most part. */
export function templateFor(sections: readonly string[]): string {
  const presets = readdirSync(new URL("presets/", TEMPLATES)).map((file) => file.replace(".yaml", ""));
  const preset = presets.find((name) => {
    const usual = presetNamed(name).policy.sections;
    return usual.filter((section) => sections.includes(section)).length > usual.length / 2;
  });
  return `${preset ?? "plain"}.typ`;
}
