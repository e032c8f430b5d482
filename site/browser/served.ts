// Only under `gatebook serve`: the page follows the ledger, and its owner's buttons work.
import { isWriting, offerActs } from "./acts.ts";

const LOOK_EVERY_MS = 1500;

/** A build leaves a page's file alone unless it differs, so the file's time says whether this page is behind. */
async function follow(): Promise<void> {
  for (const time of document.querySelectorAll<HTMLTimeElement>("time.elapsed"))
    time.textContent = `for ${Math.max(0, Math.round((Date.now() - Date.parse(time.dateTime)) / 60_000))} min`;
  const reply = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  const isBehind = Date.parse(reply?.headers.get("last-modified") ?? "") > Date.parse(document.lastModified);
  if (isBehind && !isWriting()) location.reload();
  else setTimeout(follow, LOOK_EVERY_MS);
}

/** Marks what has landed since the last visit. A tab keeps its marks while it follows the ledger. */
function markNews(list: HTMLElement): void {
  const key = `gatebook looked ${list.dataset.origin}`;
  const seen = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? list.dataset.size ?? "";
  sessionStorage.setItem(key, seen);
  localStorage.setItem(key, list.dataset.size ?? "");
  for (const item of list.querySelectorAll<HTMLElement>("[data-seq]"))
    item.classList.toggle("fresh", Number(item.dataset.seq) >= Number(seen));
}

offerActs();
addEventListener("hashchange", offerActs);
for (const list of document.querySelectorAll<HTMLElement>("#changes")) markNews(list);
void follow();
