// `start`'s first half: the ledger, its engines, the question and the data. Each step does nothing if it is done.

import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { countsAgents } from "../../conveyor/mind.ts";
import { type Idea, isLive } from "../../conveyor/state.ts";
import { GatebookError, hasCode } from "../../core/diagnostic.ts";
import { NEWEST_RULES } from "../../core/rule-sets.ts";
import { policyOf, rulesOf } from "../../core/state.ts";
import { hoursAfter } from "../../core/time.ts";
import { shortened } from "../../core/wording.ts";
import { askGit } from "../../git/git.ts";
import { statOf } from "../../git/worktree.ts";
import { entriesOf } from "../../ledger/state.ts";
import { dateOf } from "../../planner/spending.ts";
import { writeRecord } from "../../records/record.ts";
import { choiceIn, type EngineChoice, furtherSeats, renewedSeats, type Seat, seatsFor } from "../../setup/engines.ts";
import { init } from "../../setup/init.ts";
import { seatsOf, writeSettings } from "../../setup/settings.ts";
import { agentFor, nextInboxPath, slugOf, writeNew } from "../../store/blank.ts";
import { now } from "../../store/clock.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import { reductionInWords } from "../../writer/results.ts";
import { Writer } from "../../writer/writer.ts";
import { agrees, ask } from "../ask.ts";
import { run as add } from "../commands/add.ts";
import { askEngines } from "../engine-offer.ts";
import { BACK_UP } from "../settings.ts";
import { dollarsIn, mindsOf, type StartFlags } from "./flags.ts";

export interface Starting {
  dir: string;
  flags: StartFlags;
  /** A person is there to answer. */
  asks: boolean;
  tell(text: string): void;
}

const LONGEST_TITLE = 300;
const CONTRACT_HOURS = 14 * 24;
const USUAL_BUDGET = 10;

export function findLedger(dir: string): Ledger | undefined {
  try {
    return openLedger(dir);
  } catch (error) {
    if (hasCode(error, "no-ledger")) return undefined;
    throw error;
  }
}

export async function makeLedger({ dir, flags, asks, tell }: Starting): Promise<Ledger> {
  const usual = slugOf(askGit({ root: "." }, ["config", "user.name"])?.split(/\s/)[0] || "owner").slice(0, 39);
  const owner = flags.owner ?? ((asks && (await ask(`Your handle [${usual}]:`))) || usual);
  const made = await init(dir, { owner, rules: NEWEST_RULES.number, preset: flags.preset, workflows: false });
  tell(
    `Made a ledger in ${made.root}. Its private key, without which nothing more can land:\n  ${made.keyFile}\n${BACK_UP}`,
  );
  return openLedger(made.root);
}

/** Writes the engines, the budget and the rest that the flags name, or that a person chooses for a lab with no engine. */
export async function writeChoices(ledger: Ledger, named: EngineChoice[], { flags, asks }: Starting): Promise<void> {
  const { state } = ledger;
  const owner = agentFor(ledger, flags.owner);
  const isFirstTime = asks && policyOf(state).engines.length === 0;
  const choices = isFirstTime && named.length === 0 ? (await askEngines()).map(choiceIn) : named;
  const chosen = choices.flatMap((choice) => seatsFor(owner, choice));
  const added = [...chosen, ...renewedSeats(chosen, seatsOf(state))];
  const all = [
    ...added,
    ...seatsOf(state).filter((old) => !added.some(({ engine }) => engine.agent === old.engine.agent)),
  ];
  const minds = mindsOf(flags) ?? (isFirstTime && rulesOf(state).tests ? await askMinds(all) : undefined);
  const byAgent = minds ? minds === "agent" : added.length > 0 && countsAgents(state);
  const isUncapped = isFirstTime && all.length > 0 && policyOf(state).running.dollars === undefined;
  const budget =
    flags.budget ??
    (isUncapped
      ? (await ask(`The most that this lab may ever spend, in dollars [${USUAL_BUDGET}]:`)) || String(USUAL_BUDGET)
      : undefined);
  writeSettings(ledger, {
    seats: [...added, ...(byAgent ? furtherSeats(all) : [])],
    minds,
    dollars: budget === undefined ? undefined : dollarsIn(budget),
    catalogues: flags.catalogues
      ?.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  });
}

async function askMinds(seats: Seat[]): Promise<string | undefined> {
  if (new Set(seats.map(({ agent }) => agent.family)).size !== 1) return undefined;
  const question =
    "Work is checked by another model family, and you have one. Let fresh agents of that model check each other? It is weaker, and every result will say so.";
  return (await agrees(question)) ? "agent" : undefined;
}

/** Lands the question as an idea, unless the ledger has it, and makes that a champion. Gives its id. */
export async function landQuestion(root: string, question: string, starting: Starting): Promise<string> {
  const title = shortened(question.replace(/\s+/g, " ").normalize(), LONGEST_TITLE);
  const find = ({ state }: Ledger): Idea | undefined =>
    state.ideas
      .values()
      .find(({ id }) => entriesOf(state, id).some((entry) => entry.kind === "idea" && entry.data.title === title));
  const agent = agentFor(openLedger(root), starting.flags.owner);
  if (!find(openLedger(root))) {
    writeNew(root, nextInboxPath(root, title), writeRecord({ kind: "idea", agent, title }, `${question}\n`));
    await land(root, starting);
  }
  const ledger = openLedger(root);
  const idea = find(ledger) as Idea;
  const wasChampion = entriesOf(ledger.state, idea.id).some(({ kind }) => kind === "champion");
  if (isLive(idea) && !wasChampion) {
    const milestones = [{ condition: "proposal-ready" as const, by: dateOf(hoursAfter(now(), CONTRACT_HOURS)) }];
    writeNew(
      root,
      nextInboxPath(root, `champion ${idea.id}`),
      writeRecord({ kind: "champion", agent, idea: idea.id, milestones }, ""),
    );
  }
  return idea.id;
}

export async function writeData(root: string, idea: string | undefined, { dir, flags, asks }: Starting): Promise<void> {
  for (const typed of flags.data ?? []) {
    const isAddress = /^https?:\/\//i.test(typed);
    const named = isAddress ? typed : resolve(dir, typed);
    const isLibrary = /\.(bib|bibtex|ris)$/i.test(typed);
    const from = async (): Promise<string> =>
      flags.from ??
      ((asks && (await ask(`Where did ${typed} come from?`))) ||
        `the owner's file ${basename(typed)}, whose origin was not stated`);
    if (!isLibrary && isAdded(openLedger(root), named, idea)) continue;
    await add({
      dir: root,
      args: [named],
      options: { idea, as: flags.owner, from: isAddress || isLibrary ? flags.from : await from() },
      json: true,
    });
  }
}

function isAdded({ entries, read }: Ledger, named: string, idea: string | undefined): boolean {
  const file = `evidence/${idea ? `${idea}/` : ""}${basename(named).normalize()}`;
  const isSame = (path: string): boolean =>
    path === file && statOf(named)?.isFile() === true && readFileSync(named).equals(read(path) ?? Buffer.alloc(0));
  return entries.some((entry) => entry.kind === "source" && (entry.data.url === named || isSame(entry.data.file)));
}

/** Reduces the working tree, and stops unless all of it lands. */
export async function land(root: string, { tell }: Starting): Promise<void> {
  const reduction = await new Writer(root).reduce();
  if (reduction.submissions.length + reduction.notices.length > 0) tell(reductionInWords(reduction, "did"));
  const fault = reduction.submissions.find(({ result, source }) => result !== "landed" && source === "working tree");
  if (!fault) return;
  const message = `What is in ledger/ ${fault.result === "waiting" ? "must wait" : "was refused"}, so nothing was started.`;
  throw new GatebookError({
    rule: "not-started",
    message,
    mend: "See to what is said above, run `gatebook reduce`, and start again.",
  });
}
