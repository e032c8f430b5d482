// The example's engine: a script, not a model. Like any engine it is a command that runs in a scratch copy.
import { readFileSync, writeFileSync } from "node:fs";
import { ideaOf } from "../conveyor/state.ts";
import type { Author, Role } from "../core/generated/types.ts";
import { authorOf } from "../core/people.ts";
import { openLedger } from "../store/open.ts";
import { ScratchCopy, write } from "./scratch-copy.ts";
import { type Delivery, SHIFTS } from "./shifts.ts";
import { questionOf, SEEDED, TARGETS, titleOf } from "./targets.ts";

const {
  GATEBOOK_ROLE: role = "",
  GATEBOOK_SUBJECT: subject = "",
  GATEBOOK_AGENT: agent = "",
  GATEBOOK_RECORD: path = "",
} = process.env;

/** JSON is YAML, and the reducer puts it in canonical form. */
function recordText(fields: object, body: string): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value.length !== 0);
  return `---\n${given.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("")}---\n${body}`;
}

function survey(): Delivery {
  const added = TARGETS.slice(SEEDED);
  for (const [index, target] of added.entries())
    write(`inbox/idea-${index}.md`, recordText({ kind: "idea", agent, title: titleOf(target) }, questionOf(target)));
  write(
    "coverage.md",
    `# Coverage\n\nSearched: the example's list of ${TARGETS.length} galaxies. Not searched: everything else.\n`,
  );
  return {
    handoff: {
      done: "Went through the list of galaxies",
      found: `${added.length} had no idea yet`,
      next: "Gather their data",
    },
  };
}

function work(): Delivery {
  const { state } = openLedger();
  const shift = SHIFTS[role as Role];
  return shift
    ? shift(new ScratchCopy(state, ideaOf(state, subject), authorOf(state, agent) as Author))
    : { blocked: `The script has no ${role}` };
}

const serves = /^serves: (".*")$/m.exec(readFileSync(path, "utf8"))?.[1];
const head = {
  kind: "shift",
  agent,
  idea: role === "R0" ? undefined : subject,
  role,
  serves: serves && JSON.parse(serves),
};
writeFileSync(
  path,
  recordText({ ...head, ...(role === "R0" ? survey() : work()) }, "A script did this shift, and no model.\n"),
);
