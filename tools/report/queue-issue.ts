// The owners' queue as the text of an issue on the forge. All that a worker wrote stays text.
import { shortened } from "../core/wording.ts";
import { sha256Hex } from "../log/digest.ts";
import { within } from "./answer.ts";
import { page, plain } from "./markdown.ts";
import type { Need } from "./queue.ts";
import { headingOf } from "./today.ts";

/** The first line, which the forge hides, holds a short digest of each item that the owners have been told of. */
const MARK = /^<!-- gatebook queue((?: \w{8})*) -->/;
const MOST_REMEMBERED = 2000;
const MOST_ANNOUNCED = 20;

export function isQueueIssue(body: string): boolean {
  return MARK.test(body);
}

export function queueIssueOf(needs: Need[]): { title: string; body: string } {
  const items = needs.map(
    (need) => `**${plain(headingOf(need))}**: ${plain(shortened(need.text, 700))}<br>\`${need.command}\``,
  );
  const mark = ["<!-- gatebook queue", ...needs.slice(0, MOST_REMEMBERED).map(keyOf), "-->"].join(" ");
  const footer = "The reducer keeps this list up to date, and does not read replies. Run the commands in a clone.";
  return {
    title: `Needs an owner (${needs.length})`,
    body: page(mark, within(items) || "Nothing needs an owner.", footer).trim(),
  };
}

/** Names the items that an earlier body lacked. It quotes no worker, since a comment is never taken back. */
export function announcementOf(needs: Need[], earlierBody: string): string | undefined {
  const known = new Set(MARK.exec(earlierBody)?.[1]?.split(" "));
  const fresh = needs.slice(0, MOST_REMEMBERED).filter((need) => !known.has(keyOf(need)));
  const more = fresh.length > MOST_ANNOUNCED ? `; and ${fresh.length - MOST_ANNOUNCED} more` : "";
  return fresh.length
    ? `New: ${fresh
        .slice(0, MOST_ANNOUNCED)
        .map((need) => plain(headingOf(need)))
        .join("; ")}${more}.`
    : undefined;
}

function keyOf({ kind, id }: Need): string {
  return sha256Hex(`${kind} ${id}`).slice(0, 8);
}
