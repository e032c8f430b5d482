// Verify: the command line's check of what is signed, then the page against what was checked, then the log against
// what this browser saw before.
import { counted } from "#tools/core/wording";
import type { LedgerEntry } from "#tools/ledger/changes";
import { fold } from "#tools/ledger/state";
import { sha256Hex } from "#tools/log/digest";
import { type CheckedTree, checkThreadRecord, type ThreadRecord } from "#tools/log/thread-record";
import { checkpointSection } from "../signed/checkpoint.ts";
import { threadPage } from "../signed/thread.ts";
import { BASE, fetched, fieldList, make, required, verdict } from "./dom.ts";
import { compareWithLastSeen, remember } from "./last-seen.ts";
import { differenceIn, drawn, linksOn, redraw, uncheckedIn } from "./redraw.ts";
import { signedLog } from "./signed-log.ts";

interface Verified extends CheckedTree {
  checkpoint: string;
  words: string;
  redacted?: string[];
  /** What the page shows with a dashed outline. */
  outlined?: string[];
  unchecked: string[];
}

type Outcome = Verified | { fault: string };

const NEVER_CHECKED = ["that the key is the owners'", "the site's own scripts and styles, and its other pages"];
const REDRAWN = "The page has been drawn again from what was signed";

export async function verify(button: HTMLButtonElement, output: HTMLElement): Promise<void> {
  const { verify: thread } = button.dataset;
  const outcome = await (thread ? verifyThread(thread, button) : verifyLog(button));
  if ("fault" in outcome) return output.replaceChildren(make("p", "", verdict(false, "Failed"), `: ${outcome.fault}.`));
  const { alarm, notice, words } = await compareWithLastSeen(outcome);
  if (!alarm) {
    remember(outcome);
    return output.replaceChildren(
      make("p", "", verdict(true, "Verified"), `: ${outcome.words}.`),
      notice ? make("p", "caution", notice) : "",
      particulars(outcome, words),
    );
  }
  const accept = make("button", "", "Accept this history");
  accept.addEventListener("click", () => {
    remember(outcome);
    button.focus();
    button.click();
  });
  output.replaceChildren(
    make("p", "", verdict(false, alarm.heading), `: ${alarm.words}`),
    particulars(outcome),
    accept,
  );
}

async function verifyThread(id: string, button: HTMLElement): Promise<Outcome> {
  const record: ThreadRecord = await (await fetched(`${BASE}threads/${id}/record.json`)).json();
  const checked = checkThreadRecord(record);
  if ("fault" in checked) return checked;
  if (checked.thread !== id) return { fault: `the record is that of ${checked.thread}` };
  const fault = departureOfPage(record, button) ?? (await departureOfLogPage(record.checkpoint, checked));
  if (fault) return { fault };
  return {
    ...checked,
    checkpoint: record.checkpoint,
    words: `the hashes, chain, proofs and signature of ${counted(checked.count, "entry", "entries")} hold, and this page's posts, claims, polls and statuses are just what those entries give`,
    outlined: uncheckedIn(required("main > [data-signed]")),
    unchecked: [
      "that the rules were rightly applied, which “gatebook verify” checks",
      "the evidence files that links lead to",
      ...NEVER_CHECKED,
    ],
  };
}

function departureOfPage({ thread, entries, files }: ThreadRecord, button: HTMLElement): string | undefined {
  const [main, shown] = [required("main"), button.closest("[data-signed]") ?? required("main > *")];
  const signed = entries.map(({ line }): LedgerEntry => JSON.parse(line));
  const posted = new Set([...shown.querySelectorAll<HTMLElement>("[data-post]")].map(({ dataset }) => dataset.post));
  const missing = signed.find(({ id }) => id && !posted.has(id));
  const hasMore = [...main.childNodes].some(
    (node) => node !== shown && (node instanceof Element || node.nodeValue?.trim()),
  );
  if (hasMore) main.replaceChildren(shown);
  const source = { state: fold(signed), links: linksOn(shown), text: (path: string) => files[path] };
  // The record's check has shown that a text is absent only if it is redacted.
  const part = redraw(shown, threadPage({ ...source, isRedacted: () => true }, thread));
  if (missing) return `this page leaves out ${missing.id}, or is older than the record. ${REDRAWN}`;
  if (part || hasMore) return `${part ?? "something"} on this page is not what was signed. ${REDRAWN}`;
  const hidden = [...main.querySelectorAll<HTMLElement>("[data-post]")].find(
    (post) => !post.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  return hidden && `this page hides ${hidden.dataset.post}`;
}

/** A reader who compares checkpoints with another takes them from the log's page. */
async function departureOfLogPage(checkpoint: string, { keys }: CheckedTree): Promise<string | undefined> {
  const page = new DOMParser().parseFromString(await (await fetched(`${BASE}log/`)).text(), "text/html");
  const part = differenceIn(required("[data-signed]", page), drawn(checkpointSection(checkpoint, keys.at(-1) ?? "")));
  return part && `${part} on the log's page is not that of this record. If the site was being rebuilt, try again`;
}

async function verifyLog(button: HTMLElement): Promise<Outcome> {
  const log = await signedLog();
  if ("fault" in log) return log;
  const shown = button.closest("[data-signed]") ?? required("[data-signed]");
  const part = redraw(shown, checkpointSection(log.checkpoint, log.keys.at(-1) ?? ""));
  if (part) return { fault: `${part} on this page is not what was signed, or is older than the log. ${REDRAWN}` };
  const words = "this key signed this checkpoint, and the hashes of the log's entries lead to its root";
  return { ...log, words, unchecked: ["what the log's pages say of each entry", ...NEVER_CHECKED] };
}

function particulars(verified: Verified, history = ""): HTMLElement {
  const { keys, tree, checkpoint, redacted = [], outlined = [], unchecked } = verified;
  const key = keys.at(-1) ?? "";
  const fingerprint = sha256Hex(key)
    .slice(0, 32)
    .replace(/.{4}(?!$)/g, "$& ");
  const inPage = outlined.length ? [`all that now has a dashed outline: ${outlined.join("; ")}`] : [];
  return fieldList({
    key: [make("code", "", key)],
    fingerprint: [make("code", "", fingerprint)],
    checkpoint: [
      make("code", "", checkpoint.split("\n", 3).join(" ")),
      `${counted(tree.size, "entry", "entries")}. ${history}`,
    ],
    redacted,
    "not checked": [make("ul", "", ...[...inPage, ...unchecked].map((words) => make("li", "", words)))],
  });
}
