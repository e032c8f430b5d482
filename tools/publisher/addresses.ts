// Where each thing is on the site, from its root. Only ids, numbers, digests and names that a schema has checked go into an address.
import { poolOf } from "../consensus/state.ts";
import type { Test } from "../conveyor/tests/state.ts";
import { entryOf, type State } from "../ledger/state.ts";

export const LOG_PAGE = 200;
/** Static hosts, GitHub Pages among them, show a file of this name for an address that has none. */
export const NOT_FOUND_PAGE = "404.html";

/** The page and place of an id, such as `I001`, `F002` or the anchor `S004.1`. */
export function addressOf(state: State, id: string): string | undefined {
  if (state.ideas.get(id)) return `ideas/${id}/`;
  if (state.threads.get(id)) return `threads/${id}/`;
  if (state.decisions.get(id)) return `decisions/${id}/`;
  const signal = state.signals.get(id);
  const standing = signal && state.standing.get(signal.subject ? poolOf(signal) : id);
  if (standing) return `decisions/${standing}/#${id}`;
  const outcome = state.outcomes.get(id.split(".")[0] ?? "");
  if (outcome && (outcome.id === id || outcome.anchor === id)) return `decisions/${outcome.decision}/#${id}`;
  if (state.canaries.get(id)) return `canaries/#${id}`;
  const question = state.questions.get(id);
  if (question) return addressOf(state, question.asked.id ?? "")?.replace(/#S\d+$/, `#${id}`);
  const entry = entryOf(state, id);
  const home =
    state.findings.get(id)?.idea ?? state.polls.get(id)?.thread ?? state.anchors.get(id)?.subject ?? entry?.subject;
  if (home && (state.ideas.get(home) || state.threads.get(home))) return `${addressOf(state, home)}#${id}`;
  const filed = entry ?? entryOf(state, id.split(".")[0] ?? "");
  return filed && (entry || state.anchors.get(id)) ? entryAddress(filed.seq) : undefined;
}

/** A test's place on its idea's page. It names the entry that froze it, since a later design may use the name again. */
export function testPlace({ name, frozen }: Test): string {
  return `test-${name}-${frozen.seq}`;
}

/** The test that had this name at the entry `seq`. */
export function testAddress(state: State, id: string, name: string, seq = Infinity): string | undefined {
  const idea = state.ideas.get(id);
  const tests = [...(idea?.earlierTests.flat() ?? []), ...(idea?.tests ?? [])];
  const test = tests.findLast((each) => each.name === name && each.frozen.seq <= seq);
  return test && `ideas/${id}/#${testPlace(test)}`;
}

/** Pages of the log count from its start, so an entry never moves. */
export function entryAddress(seq: number): string {
  return `log/${Math.floor(seq / LOG_PAGE) + 1}/#e${seq}`;
}

const PICTURES = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"];
const TEXT = /^\.(txt|md|csv|tsv|dat|log|jsonl?|ya?ml|toml|[cm]?js|ts|py|r|jl|sh|tex|bib|svg|html?|xml)$/;

/**
 * Evidence is published under its digest, with an ending that no browser runs. Under its own name an SVG or HTML file
 * would be a page of this site, out of reach of the content security policy.
 */
export function fileAddress(state: State, path: string): string | undefined {
  const file = state.files.get(path);
  if (!file || file.redacted || !path.startsWith("evidence/")) return undefined;
  return publishedAs(path, file.sha256);
}

export function publishedAs(path: string, sha256: string): string {
  return `files/${sha256}${isPicture(path) ? endingOf(path) : TEXT.test(endingOf(path)) ? ".txt" : ".bin"}`;
}

export function isPicture(path: string): boolean {
  return PICTURES.includes(endingOf(path));
}

/** Not Node's `extname`, since Re-run works out these addresses in a browser. */
function endingOf(path: string): string {
  return /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";
}

/** `ada/claude` is at `agents/ada/claude/`. */
export function agentAddress(agent: string): string {
  return `agents/${agent}/`;
}
