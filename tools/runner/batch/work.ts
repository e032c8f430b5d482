// One job of the matrix. It has its engine's secrets, and neither the key nor a token: work is checked and handed back.
import { GatebookError, wrongCall } from "../../core/diagnostic.ts";
import type { Engine } from "../../core/generated/types.ts";
import { keysOf, policyOf } from "../../core/state.ts";
import { engineName } from "../../core/work.ts";
import { missingProgram } from "../../engines/launch.ts";
import { now } from "../../reducer/clock.ts";
import { openLedger } from "../../reducer/open.ts";
import { CopyRehearsal } from "../check-copy.ts";
import type { Desk, Watching } from "../desk.ts";
import { keepJob, newJob, workFolderOf } from "../jobs.ts";
import { snapshotOnDisk } from "../scratch.ts";
import { workCell } from "../work-cell.ts";
import { type Parcel, writeParcel } from "./parcel.ts";
import type { Ticket } from "./ticket.ts";

export async function workTicket(dir: string, ticket: Ticket, folder: string, watching: Watching): Promise<Parcel> {
  const ledger = openLedger(dir);
  const { root, state } = ledger;
  if (state.size !== ticket.base)
    throw wrongCall(
      "This is not the ledger on which the cell was leased.",
      "Check out the commit that the lease gave.",
    );
  const engine = (name: string | null): Engine | undefined =>
    policyOf(state).engines.find((each) => engineName(each) === name);
  demandProgram(engine(ticket.cell.engine), root);

  const parcel: Parcel = { attempts: [], changes: [] };
  const desk: Desk = {
    root,
    engine,
    now,
    policy: () => policyOf(state),
    endOf: now,
    withSnapshot: async (use) => use(snapshotOnDisk(ledger)),
    renew: async () => true,
    count: async (_job, attempt) => void parcel.attempts.push(attempt),
    async submit(offer) {
      // A rehearsal changes its state, so each has its own.
      const checked = await new CopyRehearsal(openLedger(root)).offer(offer);
      if (checked.result === "refused" || offer.fileless) return checked;
      parcel.changes = offer.changes;
      return { ...checked, ids: [], news: undefined, submitted: "an artifact" };
    },
  };
  const job = newJob(workFolderOf(root, `${keysOf(state).origin} in a batch`), ticket.cell, ticket.work);
  await workCell(job, desk, watching);
  keepJob(job, parcel.changes.length > 0);
  writeParcel(folder, ticket, parcel);
  return parcel;
}

function demandProgram(engine: Engine | undefined, root: string): void {
  const program = engine && missingProgram(engine, root);
  if (program === undefined) return;
  const mend = "Install it in .github/gatebook/engines.sh, or leave its engine out with the variable GATEBOOK_ENGINES.";
  throw new GatebookError({ rule: "no-engine", message: `This runner has no program ${program}.`, mend });
}
