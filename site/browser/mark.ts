// Shows the words that a search found, which its link names as `?mark=`. The page's own text is left as it is, since
// Verify and Re-run compare it with what was signed.

const RECORD = ":is(.record, .note, .anchor, .test, .post, .log > li)[id]";

/** From the start of `from` to the end of the page. */
function rangesOf(words: string[], from: Element): Range[] {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const walker = document.createTreeWalker(from.closest("main") ?? from, NodeFilter.SHOW_TEXT);
  walker.currentNode = from;
  const ranges: Range[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest("[data-pagefind-ignore], .byline, dt, annotation")) continue;
    for (const { index, 0: found } of node.nodeValue?.matchAll(pattern) ?? []) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + found.length);
      ranges.push(range);
    }
  }
  return ranges;
}

async function mark(words: string[]): Promise<void> {
  const from = document.getElementById(location.hash.slice(1) || "main");
  const ranges = from ? rangesOf(words, from) : [];
  const [first] = ranges;
  const holder = first?.startContainer.parentElement;
  if (!first || !holder) return;
  CSS.highlights?.set("found", new Highlight(...ranges));
  // The index knows where a record begins but not where it ends, so the link may name one that is nested in the right one.
  const record = holder.closest(RECORD);
  if (record && record !== from) location.replace(`#${record.id}`);
  for (let fold = holder.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type !== "navigate") return;
  await document.fonts.ready;
  const { top, bottom } = first.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight * 0.8) scrollBy(0, top - innerHeight / 3);
}

const words = new URLSearchParams(location.search).getAll("mark").filter(Boolean);
if (words.length) addEventListener("load", () => mark(words));
