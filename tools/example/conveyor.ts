// The example's ideas, worked through the real planner, runner, reducer and sandbox.

import { join } from "node:path";
import { GatebookError } from "../core/diagnostic.ts";
import { libraryText } from "../core/library.ts";
import { run } from "../runner/run.ts";
import type { RunEvent } from "../runner/work-context.ts";
import { type Lab, OWNER } from "./lab.ts";
import { LIBRARY } from "./library.ts";
import {
  ARCHIVE_PATH,
  archiveText,
  questionOf,
  SEEDED,
  SOURCES_PATH,
  sourcesText,
  TARGETS,
  titleOf,
} from "./targets.ts";

/** `--only` for each run. They stop short, so that the dashboard has ideas at every stage. */
const RUNS = [
  "I001 I002 I003 I004 I005 I006 I007 M0 R2 R3",
  "I001 I002 I003 I004 I005 L R4 R4-lite R5 R3",
  "I001 R6-lite R6 R7 R8 R5",
  "I004 I005 I006 R6-lite",
  "R0",
];

export async function workIdeas(lab: Lab): Promise<void> {
  const ideas = TARGETS.slice(0, SEEDED).map(
    (target) => ({ kind: "idea", agent: OWNER, title: titleOf(target), body: questionOf(target) }) as const,
  );
  const tables = { [SOURCES_PATH]: sourcesText(), [ARCHIVE_PATH]: archiveText() };
  const sources = Object.keys(tables).map(
    (file) => ({ kind: "source", agent: OWNER, file, from: "a simulation for this example" }) as const,
  );
  await lab.land([...ideas, ...sources], { ...tables, "library/pulsars.json": libraryText(LIBRARY) });
  const milestones = [
    { condition: "promoted", by: lab.clock.after(7 * 24).slice(0, 10) },
    { condition: "proposal-ready", by: lab.clock.after(80 * 24).slice(0, 10) },
  ] as const;
  await lab.land(
    ["I001", "I004"].map((idea) => ({
      kind: "champion",
      agent: OWNER,
      idea,
      milestones: milestones.map((each) => ({ ...each, by: `${each.by}T00:00:00Z` })),
    })),
  );

  const onEvent = (event: RunEvent): void => {
    if (event.type === "attempted" && event.result?.news) lab.tell(event.result.news.split("\n")[0] ?? "");
  };
  for (const only of RUNS) {
    const { cells } = await run(lab.dir, {
      only: [only],
      clock: lab.clock.now,
      workFolder: join(lab.dir, "../work"),
      onEvent,
    });
    const failed = cells.find(({ outcome }) => outcome !== "landed");
    if (!failed) continue;
    const message = `the scripted ${failed.role} on ${failed.subject} did not land: ${failed.result?.diagnostics[0]?.message ?? failed.outcome}`;
    throw new GatebookError({ rule: "example", message, mend: `What it printed is in ${failed.folder}.` });
  }
}
