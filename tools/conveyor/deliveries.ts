import { type Change, writtenBy } from "../core/entry.ts";
import type { Submission } from "../core/submission.ts";
import {
  type ConveyorChange,
  type EvidenceChange,
  filesNamedIn,
  type LivingChange,
  type ShiftChange,
} from "./changes.ts";
import { ROLES } from "./roles.ts";

/** Which files of a submission are which shift's work. A file that no shift delivers stands on its own. */
export interface Deliveries {
  /** The living file that a shift's role may write, if the submission changes it. */
  living(shift: ShiftChange): LivingChange | undefined;
  evidence(shift: ShiftChange): EvidenceChange[];
  /** The first shift that delivers a file. */
  shiftOf(path: string): ShiftChange | undefined;
}

const worked = new WeakMap<Submission, Deliveries>();

export function deliveriesOf(submission: Submission): Deliveries {
  const deliveries = worked.get(submission) ?? match(submission.changes as ConveyorChange[]);
  worked.set(submission, deliveries);
  return deliveries;
}

/** The idea whose id names the folder that an evidence file lies in. */
export function folderIdea(path: string): string | undefined {
  return /^evidence\/(I\d{3,})\//i.exec(path)?.[1]?.toUpperCase();
}

function match(changes: ConveyorChange[]): Deliveries {
  const shifts = changes.filter((change) => change.kind === "shift");
  const files = new Map<string, Change>(changes.map((change) => [`${change.kind} ${change.subject}`, change]));
  const living = (shift: ShiftChange): LivingChange | undefined =>
    files.get(`${ROLES[shift.data.role].writes} ${shift.subject}`) as LivingChange | undefined;

  const deliverers = new Map<string, ShiftChange>();
  for (const shift of shifts.toReversed()) {
    const file = living(shift);
    if (file) deliverers.set(writtenBy(file).path, shift);
  }
  const bringerOf = bringers(shifts);
  const brought = new Map<Change, EvidenceChange[]>(shifts.map((shift) => [shift, []]));
  for (const file of changes.filter((change) => change.kind === "evidence-file")) {
    const { path } = writtenBy(file);
    const shift = bringerOf(path);
    if (!shift) continue;
    deliverers.set(path, shift);
    brought.get(shift)?.push(file);
  }
  return { living, evidence: (shift) => brought.get(shift) ?? [], shiftOf: (path) => deliverers.get(path) };
}

/** Of several shifts, a file belongs to the one that lists it, else to its idea's M0, else to one that names it. */
function bringers(shifts: ShiftChange[]): (path: string) => ShiftChange | undefined {
  const firstBy = (keys: (shift: ShiftChange) => string[]): Map<string | undefined, ShiftChange> =>
    new Map(shifts.toReversed().flatMap((shift) => keys(shift).map((key) => [key, shift] as const)));
  const listing = firstBy(({ data }) => data.evidence ?? []);
  const packet = firstBy(({ data, subject }) => (data.role === "M0" ? [subject] : []));
  const citing = firstBy(({ data }) => filesNamedIn(data));
  const onIdea = firstBy(({ subject }) => [subject]);
  return (path) =>
    listing.get(path) ?? packet.get(folderIdea(path)) ?? citing.get(path) ?? onIdea.get(folderIdea(path)) ?? shifts[0];
}
