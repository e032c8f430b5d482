import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import { LEDGER_SUBJECT, parseId } from "../../core/ids.ts";
import { unknownId } from "../../core/lookup.ts";
import { authorOf } from "../../core/people.ts";
import { policyOf } from "../../core/state.ts";
import { listed } from "../../core/wording.ts";
import type { State } from "../../ledger/state.ts";
import { packOf } from "../../packs/pack.ts";
import type { Candidate } from "../../planner/cell.ts";
import { inventoryOf } from "../../planner/inventory.ts";
import { routeOf } from "../../planner/route.ts";
import { EMPTY_RUN } from "../../planner/run-state.ts";
import { rememberCopy } from "../../runner/land-copy.ts";
import { ledgerOnDisk, makeCopy, PACK_FILE } from "../../runner/scratch.ts";
import { unavailableRuntimes } from "../../sandbox/trial.ts";
import { agentFor } from "../../store/blank.ts";
import { repositoryOf } from "../../store/branch.ts";
import { now } from "../../store/clock.ts";
import { type Ledger, openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";

export async function run({ dir, args, options }: Call<{ as?: string; out?: string }>): Promise<Reply> {
  const ledger = openLedger(dir);
  const candidate = cellNamed(ledger.state, args.join(" ").split(/[\s:/]+/));
  const agent = takerOf(ledger, candidate, options.as);
  const cell = { ...candidate, agent, unavailable: await unavailableRuntimes(policyOf(ledger.state)) };
  const current = ledgerOnDisk(ledger);
  const { text: pack, record, writes } = packOf(ledger.state, cell, current.read);
  const json = { subject: cell.subject, role: cell.role, agent: cell.agent, text: pack, record, writes };
  if (options.out === undefined) return { json, text: pack.trimEnd() };

  const out = resolve(dir, options.out);
  if (existsSync(out) && readdirSync(out).length > 0) throw wrongCall(`${out} is not empty.`, "Name a new folder.");
  await makeCopy(out, current, cell);
  const repository = repositoryOf(ledger.root);
  if (repository) rememberCopy(repository, out);
  const text = `Made a scratch copy in ${out}. Its pack is ${PACK_FILE}.\nOnce its record is filled in, \`gatebook reduce --from ${options.out}\` lands it.`;
  return { json: { ...json, out }, text };
}

/** The words may come in either order. With no role, it is the subject's first cell. */
function cellNamed(state: State, words: string[]): Candidate {
  const id = words.map(parseId).find((parsed) => parsed?.letter === "I" || parsed?.letter === "T")?.id;
  if (id && !state.records.get(id)) throw new GatebookError(unknownId(state, id.startsWith("I") ? "I" : "T", id), 2);
  const cells = inventoryOf(state, EMPTY_RUN, now(), 0);
  const namesOf = ({ subject, role, lane }: Candidate): string[] =>
    [subject, role, lane].map((name) => name.toLowerCase());
  const wanted = words.map((word) => (parseId(word)?.id ?? word).toLowerCase());
  const found = cells.find((cell) => wanted.every((word) => namesOf(cell).includes(word)));
  if (found) return found;
  const open = cells.filter(({ subject }) => subject === (id ?? LEDGER_SUBJECT)).map(({ role }) => role);
  throw new GatebookError({
    rule: "not-eligible",
    message: `There is no eligible cell ${words.join(" ")}.`,
    mend:
      id && open.length > 0 ? `${id} can take ${listed(open, "or")}.` : "`gatebook plan --explain` lists the cells.",
  });
}

function takerOf(ledger: Ledger, cell: Candidate, named: string | undefined): string {
  const { state } = ledger;
  const [first] = named ? [] : routeOf(state, cell, policyOf(state).engines, EMPTY_RUN, now()).legs;
  const agent = first?.agent ?? agentFor(ledger, named);
  const author = authorOf(state, agent);
  const message = author && cell.unfit(author);
  if (message) throw new GatebookError({ rule: "unfit-agent", message, mend: "Name another agent with --as." });
  return agent;
}
