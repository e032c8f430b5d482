// What a turn is given. Each part has a fixed room and reads a fixed number of posts, however long the thread.

import type { TurnRole } from "../core/generated/types.ts";
import { filesNamedBy } from "../core/inputs.ts";
import { authorOf, labelOf } from "../core/people.ts";
import { policyOf } from "../core/state.ts";
import type { State } from "../ledger/state.ts";
import { type BlankKind, blankPost } from "../referee/blank.ts";
import { type Claim, liveClaims, type Thread } from "../referee/state.ts";
import { type Duty, dutiesOf } from "../referee/turn.ts";
import type { PackContents } from "./contents.ts";
import { recordPath } from "./files.ts";
import { briefSection, opening } from "./opening.ts";
import { sandboxSection } from "./sandbox.ts";
import { evidenceSection, fileSection, type PackSources, type ReadFiles, textOf } from "./sources.ts";
import { guidanceSection, guidedSubjects } from "./steering.ts";
import { asData, clipped, dataSection, section } from "./text.ts";

const DUTIES_LISTED = 12;
const DUTIES_QUOTED = 3;
const POSTS_QUOTED = 15;

const DUTIES: Record<Duty["kind"], [post: BlankKind, words: string]> = {
  "second-look": [
    "ruling",
    "take a second look at the ruling on #; unless you contradict it in this turn, it becomes final",
  ],
  rule: ["ruling", "rule on the refutation #"],
  resolve: ["resolution", "resolve # against its source"],
  verify: ["verification", "check the claim #"],
  digest: ["digest", "write a digest that names every live claim"],
  refute: ["refutation", "try to break #"],
  answer: ["meta", "answer the question #, with a `meta` that replies to it"],
  vote: ["pass", "vote in #, with `gatebook vote # yes|no`"],
};

export function dutyInWords({ kind, about }: Duty): string {
  return DUTIES[kind][1].replaceAll("#", about);
}

export function turnContents(state: State, thread: Thread, role: TurnRole, agent: string, now: string): PackContents {
  const by = authorOf(state, agent);
  const duties = chosen(by ? dutiesOf(state, thread, by, role, now) : []);
  const atIssue = [...new Set(duties.slice(0, DUTIES_QUOTED).flatMap((duty) => postsBehind(state, duty)))];
  const recent = state.posts.last(thread.id, Math.min(POSTS_QUOTED, thread.posts - (thread.digest?.after ?? 0)));
  const [question = "", digest] = [thread.id, thread.digest?.post.id ?? null].flatMap((id) => recordPath(state, id));
  const evidence = [...new Set([...atIssue, ...recent].flatMap((id) => filesCitedBy(state, id)))].slice(0, 50);
  const [first] = role === "proposer" ? [] : duties;
  const replyTo = (role !== "scribe" && first?.about) || (state.posts.get(thread.id) ?? thread.id);
  return {
    brief: `roles/${role}.md`,
    record: blankPost(first ? DUTIES[first.kind][0] : "hypothesis", agent, thread.id, role, replyTo),
    writes: ["inbox/", `evidence/${thread.id}/`],
    files: [
      "ledger.yaml",
      question,
      digest ?? [],
      ...[...atIssue, ...recent].map((id) => recordPath(state, id)),
      evidence,
    ].flat(),
    sections: (sources) => [
      dutiesSection(state, duties, agent),
      role === "scribe" ? "" : sandboxSection(sources, false),
      fileSection(sources, "The question", question, 4000),
      digest
        ? fileSection(
            sources,
            thread.digest?.challenged ? "The digest, which stands challenged" : "The digest",
            digest,
            8000,
          )
        : "",
      claimsSection(state, thread),
      postsSection(sources, "What you must decide", atIssue, 16_000),
      postsSection(
        sources,
        digest ? "The last posts since the digest" : "The last posts",
        recent.filter((id) => !atIssue.includes(id)),
        16_000,
      ),
      evidenceSection(sources, evidence),
    ],
  };
}

/** A turn's pack for an agent who works in a clone of its own, and not in a runner's scratch copy. */
export function turnPackOf(
  state: State,
  thread: Thread,
  role: TurnRole,
  agent: string,
  now: string,
  read: ReadFiles,
  unavailable?: readonly string[],
): string {
  const contents = turnContents(state, thread, role, agent, now);
  const sources = { state, read: (path: string): Uint8Array | undefined => read([path])[0], unavailable };
  const parts = [
    opening(state, { subject: thread.id, role, agent }),
    briefSection(sources, contents.brief),
    guidanceSection(sources, guidedSubjects(state, thread.id)),
    ...contents.sections(sources),
    section(
      "Begin",
      "Write your posts in ledger/inbox/, starting from this one. Then run `gatebook check`.",
      `\`\`\`yaml\n${contents.record}\`\`\``,
    ),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** A refuter starts with the newest claims. Questions and votes are never crowded out. */
function chosen(duties: Duty[]): Duty[] {
  const of = (...kinds: Duty["kind"][]): Duty[] => duties.filter(({ kind }) => kinds.includes(kind));
  const own = [...of("digest", "second-look", "rule", "resolve", "verify"), ...of("refute").reverse()];
  return [own, of("vote"), of("answer")].flatMap((some) => some.slice(0, DUTIES_LISTED));
}

function postsBehind(state: State, { kind, about }: Duty): string[] {
  const id = state.polls.get(about)?.about ?? about;
  const matter = state.matters.get(id);
  const posts = [matter?.claim, id, matter?.ruling?.post.id, matter?.dissent?.id];
  return kind === "digest" || kind === "resolve" ? [] : posts.filter((post) => typeof post === "string");
}

function filesCitedBy(state: State, id: string): string[] {
  const { anchor } = state.anchors.get(`${id}.1`) ?? {};
  const { sources = [] } = (state.records.get(id)?.data ?? {}) as { sources?: string[] };
  const paths = [...(anchor ? filesNamedBy(anchor) : []), ...sources];
  return paths.filter((path) => path.startsWith("evidence/"));
}

function dutiesSection(state: State, duties: Duty[], agent: string): string {
  const { referee, allowedHosts } = policyOf(state);
  const lines = duties.map((duty) => `- ${dutyInWords(duty).replace("yes|no", `yes|no --as ${agent}`)}`);
  return section(
    "Your duties",
    lines.join("\n") || "None: propose a claim, bring evidence, or pass.",
    `A turn is at most ${referee.postsPerTurn} posts, each in a file of its own under ledger/inbox/, or one \`pass\`. ` +
      `Links may go to ${clipped(allowedHosts.join(", "), 600)}.`,
  );
}

function claimsSection(state: State, thread: Thread): string {
  const line = ({ id, type, scope, status, posted, title }: Claim): string =>
    `${id} (${type}, ${scope}, ${status}) by ${labelOf(posted.by)}: ${clipped(title, 160)}`;
  return dataSection(
    "Live claims, newest first",
    liveClaims(state, thread).reverse().map(line).join("\n"),
    8000,
    `\`gatebook why ${thread.id}\``,
  );
}

function postsSection(sources: PackSources, heading: string, ids: string[], room: number): string {
  const quoted = ids.flatMap((id) =>
    recordPath(sources.state, id).flatMap((path) => {
      const replay = sources.state.anchors.get(`${id}.1`);
      const result = replay && `The reducer's replay of its anchor ${replay.fault ? "does not hold" : "holds"}.`;
      return [
        `### ${id}`,
        asData(textOf(sources, path) || "(redacted)", Math.floor(room / ids.length), `ledger/${path}`),
        result,
      ];
    }),
  );
  return section(heading, ...quoted);
}
