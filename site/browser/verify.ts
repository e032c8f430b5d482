// Verify: the command line's check of a thread's signed record, then the page against that record, then the record
// against what this browser saw before.
import { counted } from "#tools/core/wording";
import { sha256Hex } from "#tools/log/digest";
import { type CheckedThread, checkThreadRecord, type ThreadRecord } from "#tools/log/thread-record";
import { fetched, make, verdict } from "./dom.ts";
import { compareWithLastSeen, remember } from "./last-seen.ts";
import { departureOfPage } from "./page-text.ts";

export async function verify(button: HTMLButtonElement, output: HTMLElement): Promise<void> {
  const { verify: thread, base = "/" } = button.dataset;
  const fail = (fault: string): void => output.replaceChildren(make("p", "", verdict(false, "Failed"), `: ${fault}.`));
  const record: ThreadRecord = await (await fetched(`${base}threads/${thread}/record.json`)).json();
  const checked = checkThreadRecord(record);
  if ("fault" in checked) return fail(checked.fault);
  const departure = checked.thread === thread ? departureOfPage(record) : `the record is that of ${checked.thread}`;
  if (departure) return fail(departure);

  const history = await compareWithLastSeen(base, checked);
  if (!history.rewritten) {
    remember(base, checked);
    const passed = `: the hashes, chain, proofs and signature of ${counted(checked.count, "entry", "entries")} hold, and each post on this page is the one that was signed.`;
    return output.replaceChildren(
      make("p", "", verdict(true, "Verified"), passed),
      particulars(checked, history.words),
    );
  }
  const accept = make("button", "", "Accept this history");
  accept.addEventListener("click", () => {
    remember(base, checked);
    button.focus();
    button.click();
  });
  output.replaceChildren(
    make("p", "", verdict(false, "History has been rewritten"), `: ${history.words}`),
    particulars(checked),
    accept,
  );
}

function particulars({ keys, tree, redacted }: CheckedThread, history?: string): HTMLElement {
  const key = keys.at(-1) ?? "";
  const rows = Object.entries({
    key: make("code", "", key),
    fingerprint: make(
      "code",
      "",
      sha256Hex(key)
        .slice(0, 32)
        .replace(/.{4}(?!$)/g, "$& "),
    ),
    checkpoint: `${counted(tree.size, "entry", "entries")}. ${history ?? ""}`,
    redacted: redacted.join(", "),
    "not checked": "that the key is the owners'; statuses, anchors and pictures.",
  });
  return make(
    "dl",
    "fields",
    ...rows.flatMap(([name, value]) => (value ? [make("dt", "", name), make("dd", "", value)] : [])),
  );
}
