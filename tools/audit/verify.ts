import { GatebookError, hasCode, hasErrors, wrongCall } from "../core/diagnostic.ts";
import { snapshotPath } from "../core/replay.ts";
import { isVouched } from "../core/submission.ts";
import { counted } from "../core/wording.ts";
import type { LedgerEntry } from "../ledger/changes.ts";
import { breaksIn } from "../ledger/custody.ts";
import { fold, type State } from "../ledger/state.ts";
import { parseVerifierKey } from "../log/signed-note.ts";
import { announce, counting } from "../progress/steps.ts";
import { CHECKPOINT, type ReadFiles } from "../store/log-files.ts";
import { filesInLog } from "../store/mismatches.ts";
import { filesOnDisk, findRoot } from "../store/open.ts";
import { keyChainOf } from "../store/signed-log.ts";
import { locateAlteration } from "./alteration.ts";
import { checkAgainstFiles, checkFiles } from "./files.ts";
import { type Flaw, flawInEntry } from "./flaw.ts";
import { checkHead, checkPin, checkSince, claimedRoot, warningOf } from "./head.ts";
import { checkChains, type Lines, readEveryLine } from "./lines.ts";
import { measureAgain } from "./measures.ts";
import { type SecondThread, startSecondThread } from "./second-thread.ts";
import { decideAgain, runAgain } from "./transactions.ts";

export interface VerifyOptions {
  /** A verifier key that the ledger must have, or once have had. */
  key?: string;
  /** The text of an earlier checkpoint, with which the log must begin. */
  since?: string;
  /** Measures every file and runs every anchor again. */
  replay?: boolean;
}

export type Verification =
  | { ok: false; diagnostics: Flaw[] }
  | {
      ok: true;
      /** Warnings. */
      diagnostics: Flaw[];
      key: string;
      size: number;
      transactions: number;
      files: number;
      replayed: number;
      trusted: string[];
    };

/** Audits the files on disk. It needs no git and no private key, reads no snapshot, and stops at the first step that finds a flaw. */
export async function verify(dir = ".", options: VerifyOptions = {}): Promise<Verification> {
  const pinned = options.key === undefined ? undefined : parseVerifierKey(options.key);
  if (pinned && "fault" in pinned)
    throw wrongCall(`The key cannot be read: ${pinned.fault}.`, "Give the whole line that `init` printed.");
  const root = findRoot(dir);
  const read = filesOnDisk(root);
  const second = options.replay ? undefined : startSecondThread(root, read);
  try {
    return await audit(root, read, options, second);
  } finally {
    second?.stop();
  }
}

async function audit(
  root: string,
  read: ReadFiles,
  options: VerifyOptions,
  second?: SecondThread,
): Promise<Verification> {
  const signedNote = read([CHECKPOINT])[0]?.toString();

  const log = readEveryLine(read);
  if ("rule" in log) return failed(log);
  const { entries } = log;
  const brokenChain = checkChains(log, claimedRoot(signedNote));
  if (brokenChain) return failed(brokenChain);

  const keys = keyChainOf(entries);
  if ("fault" in keys) return failed(flawInEntry(keys.seq, "keys", keys.fault));
  const key = keys.at(-1) as string;
  const head = checkHead(log, signedNote, key);
  if (head) return failed(...(head === "altered" ? locateAlteration(read, entries) : [head]));
  const breaks = breaksIn(entries);
  const known =
    (options.key && checkPin(keys, breaks, options.key)) ||
    (options.since !== undefined && checkSince(log, keys, options.since));
  if (known) return failed(known);

  const flawsOnDisk = (state: State): Flaw[] => [
    ...checkFiles(root, read, entries, state),
    ...checkAgainstFiles(read, entries, options.replay ? entries : signedEntries(entries)),
  ];
  const early = second && (await whileDeciding(second, log, flawsOnDisk));
  const decided = early ?? decideAgain(entries, options.replay ?? false);
  if ("rule" in decided) return failed(decided);
  const flaws = early?.flaws ?? flawsOnDisk(decided.state);
  if (hasErrors(flaws)) return failed(...flaws.filter(({ level }) => level === "error"));
  const mismeasured = options.replay ? await measureAgain(read, entries, decided.state) : [];
  if (mismeasured.length > 0) return failed(...mismeasured);
  const replays = await runAgain(read, decided.replays).catch(explainSandbox);
  if (hasErrors(replays.flaws)) return failed(...replays.flaws.filter(({ level }) => level === "error"));

  const counts = {
    size: entries.length,
    transactions: openingsOf(entries).length,
    files: filesInLog(entries).size,
    replayed: replays.run,
  };
  const diagnostics = [...breaks.map(warningOf), ...flaws, ...replays.flaws];
  return { ok: true, diagnostics, key, ...counts, trusted: takenOnTrust(entries, options, replays) };
}

/** Checks the files while the second thread decides. Nothing unless it confirms the log: a flaw is then sought in order. */
async function whileDeciding(
  second: SecondThread,
  { entries, leaves }: Lines,
  flawsOnDisk: (state: State) => Flaw[],
): Promise<{ state: State; replays: []; flaws: Flaw[] } | undefined> {
  try {
    const state = fold(counting("Following the log", entries));
    const flaws = flawsOnDisk(state);
    announce("Deciding each transaction again");
    return (await second.confirms(leaves)) ? { state, replays: [], flaws } : undefined;
  } catch {
    return undefined;
  }
}

function failed(...diagnostics: Flaw[]): Verification {
  return { ok: false, diagnostics };
}

function openingsOf(entries: readonly LedgerEntry[]): Extract<LedgerEntry["data"], { authority: unknown }>[] {
  return entries.flatMap((entry) => (entry.kind === "submission" ? entry.data : []));
}

/** A signature is over digests. It says something about the files only once they are shown to have those digests. */
function signedEntries(entries: readonly LedgerEntry[]): LedgerEntry[] {
  return entries.filter(({ tx }) => {
    const opening = entries[tx];
    return opening?.kind === "submission" && opening.data.signatures.length > 0;
  });
}

function takenOnTrust(
  entries: readonly LedgerEntry[],
  { key, since, replay }: VerifyOptions,
  { run, timed }: { run: number; timed: number },
): string[] {
  const openings = openingsOf(entries);
  const unsigned = openings.filter(({ signatures }) => signatures.length === 0);
  const vouched = unsigned.filter(({ authority }) => isVouched(authority)).length;
  const unrun = openings.reduce((sum, { observed }) => sum + Object.keys(observed.replays).length, 0) - run - timed;
  // A figure's rows are kept as a snapshot too, and came from no address.
  const drawn = new Set(
    entries.flatMap(({ effects }) => effects.flatMap((each) => (each.type === "figure" ? each.figure.rows : []))),
  );
  const fetched = openings
    .flatMap(({ observed }) => Object.values(observed.replays))
    .filter(({ snapshot }) => snapshot && !drawn.has(snapshotPath(snapshot))).length;
  const redacted = entries.filter(({ kind }) => kind === "redact").length;
  const sources = entries.filter(({ kind }) => kind === "source").length;
  const signals = entries.filter(({ kind }) => kind === "signal").length;
  return [
    !key && "the key, which came from the log itself (pin it with --key)",
    since === undefined && "that no earlier history was rewritten (give an earlier checkpoint to --since)",
    unrun > 0 &&
      `${counted(unrun, "replay")} that the host ran (${replay ? "their inputs are not to be had here" : "run them again with --replay"})`,
    timed > 0 && `${counted(timed, "replay")} that ran out of time on the host or here`,
    !replay && "that the entries of unsigned submissions say what their files say (read them again with --replay)",
    !replay &&
      signals > 0 &&
      `the units, distances and pointers that the host measured for ${counted(signals, "signal")} (measure them again with --replay)`,
    vouched > 0 && `the authors of ${counted(vouched, "submission")} for which the host vouched`,
    unsigned.length > vouched &&
      `the authors of ${counted(unsigned.length - vouched, "submission")}, as a commit or the forge named them`,
    fetched > 0 && `that ${counted(fetched, "snapshot")} show what their addresses served`,
    entries.some(
      ({ kind, effects }) =>
        kind === "reference" || effects.some((each) => each.type === "test" && each.test.by === "search"),
    ) && "what the catalogues answered, as the host logged it",
    sources > 0 && `where the data of ${counted(sources, "source")} came from, as an owner said or the host fetched it`,
    redacted > 0 && `the contents of ${counted(redacted, "redacted file")}`,
    ...entries.flatMap(({ kind, seq }) =>
      kind === "clock" ? `that the clock was wrong before entry ${seq}, which set the log's time back` : [],
    ),
    "the host's clock, and the order in which it took submissions",
  ].filter((item) => item !== false);
}

function explainSandbox(error: unknown): never {
  if (!hasCode(error, "no-sandbox")) throw error;
  throw new GatebookError({ rule: "no-sandbox", message: error.message, mend: "Run it again, or leave out --replay." });
}
