// What a drafter is told of a draft's syntax, and what a drafter and a panel are told of its figures.
import type { Idea } from "../conveyor/state.ts";
import { MOST_ROWS } from "../core/figure-rows.ts";
import { policyOf, rulesOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { listSection, section } from "./text.ts";

export function draftingSection(state: State, { id }: Idea): string {
  if (!rulesOf(state).figures) return "";
  const { pages } = policyOf(state).export;
  const syntax = [
    "- `{{test.fact}}` quotes a number with three significant figures, and `{{test.fact:2}}` with two. Both work in tables, captions and formulas: `$P = {{test.fact:2}}$`.",
    "- `![Caption](figure:power)` places a figure, and `@fig:power` refers to it. `Table: Caption {#tbl:costs}` beside a table and `\\label{eq:z}` in a displayed formula give `@tbl:costs` and `@eq:z`.",
    `- ${pages ? `The PDF may have ${pages} pages, with its figures and references.` : "This lab sets no page limit."} A figure takes about a third of a page.`,
  ];
  return section(
    "Writing the draft",
    syntax.join("\n"),
    `Give each figure in your shift record. Its code prints \`{ "rows": [{ "exposure": 10, "power": 0.2 }, …] }\`, with at most ${MOST_ROWS} rows, and the reducer runs it and draws them.`,
    `\`\`\`yaml\nfigures:\n  - name: power\n    code: evidence/${id}/power-curve.js\n    inputs: [evidence/curve.csv]\n    plot: { mark: line, x: exposure, y: power, xLabel: Exposure (ks), yLabel: Power }\n\`\`\``,
    "`mark` is line, points, bars or histogram (which has no `y`); only bars take words for `x`. `series`, `error` (or `low` and `high`), `xError` and `curve` (a fit) name further columns. " +
      "There are also `xLog`, `yLog`, `bins` and `referenceLines: [{ y: 0.9, label: Goal }]`. Labels are plain text, with their units. " +
      '`gatebook replay <your record>` tries the code. A picture file also works, and readers are told that it is "not replayed".',
  );
}

export function figuresSection({ id, figures = [] }: Idea): string {
  const lines = figures.map(
    ({ name, code, rows, plot }) => `- figure:${name}, from ${code}, with its rows in ${rows}: ${JSON.stringify(plot)}`,
  );
  return listSection("The figures", lines, "\n", 4000, `the shifts in ledger/ideas/${id}/shifts/`);
}
