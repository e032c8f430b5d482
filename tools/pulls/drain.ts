// `reduce --pulls`: every open pull request is decided, those that land go out in one push, and each is answered.
import { GatebookError, hasCode, wrongCall } from "../core/diagnostic.ts";
import type { Pull } from "../github/forge.ts";
import { recordingInto } from "../observer/recorded.ts";
import { tipToRead } from "../store/branch.ts";
import type { Head } from "../writer/landing.ts";
import { sourceOf } from "../writer/pull-source.ts";
import { type Reduction, type Result, waiting } from "../writer/results.ts";
import type { Services } from "../writer/services.ts";
import { Writer } from "../writer/writer.ts";
import { answerAll } from "./answering.ts";
import { Queue } from "./queue.ts";

export interface PullOptions extends Pick<Services, "replay"> {
  /** The full id of a pull request's head, which then lands with an owner's rights. */
  admit?: string;
}

const MOVED = {
  rule: "pull-moved",
  message: "A pull request that was about to land has been pushed to, or closed.",
  mend: "Nothing is needed: it is decided again.",
};

export async function reducePulls(
  dir = ".",
  { admit, replay = recordingInto({}) }: PullOptions = {},
): Promise<Reduction> {
  const queue = await openQueue(dir, admit);
  const writer = new Writer(dir, undefined, { replay, forge: async () => queue.forge });
  const { reduction, head } = await landTogether(writer, queue).catch((error) => {
    if (hasCode(error, "push-rejected")) return landApart(writer, queue);
    throw error;
  });
  const commit = tipToRead(queue.repository, queue.branch);
  const unanswered = await answerAll(queue, head, commit, reduction.submissions);
  const unfetched = queue.unfetched.map(
    (number) => `Pull request ${number} is left to the next run: its head is moving.`,
  );
  return { ...reduction, notices: [...reduction.notices, ...unfetched, ...unanswered] };
}

export async function openQueue(dir: string, admit: string | undefined): Promise<Queue> {
  const commit = admit?.trim().toLowerCase();
  const queue = new Queue(dir, commit);
  await queue.refresh();
  if (!commit || queue.pulls.some(({ head }) => head === commit)) return queue;
  throw wrongCall(
    `No open pull request has ${commit} as its head.`,
    "Give the whole id of the commit that you have read. If the pull request has moved since, read it again.",
  );
}

interface Landed {
  reduction: Reduction;
  head: Head;
}

/**
 * A pull request that is pushed to while it is being decided is decided again. The second time, it is left to the next
 * run.
 */
async function landTogether(writer: Writer, queue: Queue, isChosen = (_: Pull): boolean => true): Promise<Landed> {
  const moves: number[] = [];
  const isSteady = ({ number }: Pull): boolean => moves.indexOf(number) === moves.lastIndexOf(number);
  for (;;) {
    try {
      let head: Head | undefined;
      const reduction = await writer.transact(async (landing) => {
        head = landing.head;
        const results = await queue.offer(landing, queue.pulls.filter(isChosen).filter(isSteady));
        const moved = await movedMeanwhile(queue, results);
        moves.push(...moved);
        // Throwing is what keeps the writer from publishing this landing.
        if (moved.length > 0) throw new GatebookError(MOVED);
        landing.results.push(...results.values());
      });
      return { reduction, head: head as Head };
    } catch (error) {
      if (!hasCode(error, "pull-moved")) throw error;
      await queue.refresh();
    }
  }
}

async function movedMeanwhile(queue: Queue, results: ReadonlyMap<Pull, Result>): Promise<number[]> {
  const landing = [...results].flatMap(([pull, { result }]) => (result === "landed" ? pull : []));
  if (landing.length === 0) return [];
  const open = new Map((await queue.forge.openPulls()).map(({ number, head }) => [number, head]));
  return landing.filter(({ number, head }) => open.get(number) !== head).map(({ number }) => number);
}

/** A forge may turn a push down for what one pull request holds, such as a secret. That one must not stop the rest. */
async function landApart(writer: Writer, queue: Queue): Promise<Landed> {
  const reductions: Pick<Reduction, "submissions" | "notices">[] = [];
  for (const { number } of queue.pulls) {
    try {
      reductions.push((await landTogether(writer, queue, (pull) => pull.number === number)).reduction);
    } catch (error) {
      if (!hasCode(error, "push-rejected")) throw error;
      const mend =
        "If the reason is in this pull request, rewrite its commits. If not, an owner must let the reducer push.";
      const held = waiting(sourceOf(queue.forge.name, number), { ...error.problem, mend });
      reductions.push({ submissions: [{ ...held, pull: number }], notices: [] });
    }
  }
  const { reduction, head } = await landTogether(writer, queue, () => false);
  const all = [...reductions, reduction];
  const submissions = all.flatMap((each) => each.submissions);
  return { head, reduction: { ...reduction, submissions, notices: all.flatMap((each) => each.notices) } };
}
