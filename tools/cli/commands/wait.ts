import { setTimeout as sleep } from "node:timers/promises";
import { wrongCall } from "../../core/diagnostic.ts";
import type { Author } from "../../core/generated/types.ts";
import { Follower } from "../../guest/follower.ts";
import { type Cause, causeInWords, causesFor } from "../../referee/wake.ts";
import { now } from "../../store/clock.ts";
import type { Ledger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { authorNamed, threadNamed } from "../named.ts";
import { print } from "../terminal.ts";

const LOOK_EVERY_MS = 500;

export async function run({ dir, args: [typed], options }: Call<{ as?: string; timeout?: string }>): Promise<Reply> {
  const seconds = Number(options.timeout ?? Number.POSITIVE_INFINITY);
  if (!(seconds >= 0))
    throw wrongCall(`"${options.timeout}" is not a number of seconds.`, "Write it as --timeout 600.");
  const deadline = performance.now() + seconds * 1000;
  const follower = new Follower(dir, (notice) => print(notice, process.stderr));
  let ledger = await follower.latest();
  const by = authorNamed(ledger, options.as);
  for (;;) {
    const causes = causesIn(ledger, typed, by);
    const json = { agent: by.agent, woken: causes.length > 0, causes };
    if (causes.length)
      return { json, text: causes.map((cause) => `${cause.thread}: ${causeInWords(cause)}`).join("\n") };
    if (performance.now() >= deadline) return { json, text: `Nothing has woken ${by.agent}.`, failed: true };
    await sleep(Math.min(LOOK_EVERY_MS, deadline - performance.now()));
    ledger = await follower.latest();
  }
}

function causesIn(ledger: Ledger, typed: string | undefined, by: Author): (Cause & { thread: string })[] {
  const threads = typed ? [threadNamed(ledger, typed)] : ledger.state.threads.values();
  return threads.flatMap((thread) =>
    causesFor(ledger.state, thread, by, now()).map((cause) => ({ thread: thread.id, ...cause })),
  );
}
