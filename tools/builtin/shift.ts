// The loop of one cell or turn: the model replies, its tools answer, and it ends when its record would land.
import { z } from "zod";
import type { Engine } from "../core/generated/types.ts";
import { listedContext } from "../engines/prices.ts";
import type { Note, ToolCall } from "../engines/transcript.ts";
import { readBack } from "../runner/read-back.ts";
import { fromRoot } from "../store/log-files.ts";
import { Copy } from "../worker/copy.ts";
import type { Answer } from "../worker/tool.ts";
import { COMMANDS_AS_TOOLS, callTool, toolsFor } from "../worker/tools.ts";
import type { Caller } from "./caller.ts";
import { Conversation } from "./conversation.ts";
import type { Reply } from "./model.ts";
import { failed, type Outcome } from "./outcome.ts";

const MOST_STEPS = 200;
const NUDGES = { inARow: 3, inAll: 8 };
/** Past `dearest`, several providers charge more for every token. Ollama drops what does not fit, and says nothing. */
const WINDOW = { usual: 128_000, dearest: 200_000, ollama: 32_000 };

const SYSTEM = `You are a worker in Gatebook, a research ledger. The first message is your pack: your task, your brief and what is known.
You have tools and no shell. Only the files that you write count: nobody reads your replies, and nobody answers a question.
${COMMANDS_AS_TOOLS}
Write your record early, and improve it as you learn. Call \`check\`, and mend what it lists. When it says that your work would land or would wait, and your task is done, reply in one line and call no tool.`;

const FINISH = "Finish your record now with what you have, say in it what is left undone, check it, and stop.";
const MALFORMED = "The arguments were not one JSON object, or were cut off. Call the tool again, with less at a time.";

export async function workShift(engine: Engine, pack: string, caller: Caller, note: Note): Promise<Outcome> {
  const copy = Copy.around(process.cwd());
  if (!copy) throw failed("setup", "The built-in engine works only in a scratch copy.");
  const tools = toolsFor(copy).map(({ name, description, input }) => ({ name, description, schema: schemaOf(input) }));
  const conversation = new Conversation({ system: SYSTEM, tools }, pack, await windowOf(engine));
  const tell = (text: string): void => {
    conversation.tell(text);
    note({ type: "told", text });
  };
  note({ type: "start", model: engine.model ?? "", system: SYSTEM, text: pack });

  const warned = new Set<string>();
  const nudges = { inARow: 0, inAll: 0 };
  let hasPassed = false;
  for (let step = 0; step < MOST_STEPS; step++) {
    const low = [
      (await caller.isShortOfMoney(conversation)) && "Your allowance of money is running low.",
      caller.isShortOfTime && "Your time is running low.",
      step >= MOST_STEPS - 10 && "You have only a few steps left.",
    ].find((warning) => warning && !warned.has(warning));
    if (low) {
      warned.add(low);
      tell(`${low} ${FINISH}`);
    }

    const reply = await caller.next(conversation);
    conversation.addReply(reply);
    if (reply.calls.length > 0) {
      const answers = await answersTo(reply.calls, copy, note);
      conversation.addAnswers(answers);
      hasPassed = answers.slice(-1).every(([{ name }, answer]) => name === "check" && !answer.failed);
      nudges.inARow = 0;
      continue;
    }
    const nudge = await nudgeFor(reply, copy, hasPassed);
    if (!nudge) return { said: "Finished." };
    if (++nudges.inARow > NUDGES.inARow || ++nudges.inAll > NUDGES.inAll)
      return { said: "Stopped: the model did not finish its record when it was asked to." };
    tell(nudge);
  }
  return { said: `Stopped after ${MOST_STEPS} steps.` };
}

/** One after another, since a later call may read what an earlier one wrote. */
async function answersTo(calls: ToolCall[], copy: Copy, note: Note): Promise<[ToolCall, Answer][]> {
  const answers: [ToolCall, Answer][] = [];
  for (const call of calls) {
    const answer = call.input ? await callTool(copy, call.name, call.input) : { text: MALFORMED, failed: true };
    note({ type: "answer", name: call.name, ...answer });
    answers.push([call, answer]);
  }
  return answers;
}

/** What to tell a model that has called no tool. Nothing if its work is done. */
async function nudgeFor({ ended }: Reply, copy: Copy, hasPassed: boolean): Promise<string | undefined> {
  if (ended === "too-long") return "Your reply was cut off at its limit. Go on in smaller steps.";
  if (ended === "malformed") return MALFORMED;
  if (!readBack(copy.root, copy.manifest).proved)
    return `Your record is unchanged, and a reply counts for nothing. Call write_file for ${fromRoot(copy.manifest.record.path)}.`;
  const checked = hasPassed ? undefined : await callTool(copy, "check", {});
  return checked?.failed ? `Mend your work. \`check\` says:\n${checked.text.replace(/^/gm, "> ")}` : undefined;
}

async function windowOf(engine: Engine): Promise<number> {
  if (engine.context) return engine.context;
  return engine.api === "ollama"
    ? WINDOW.ollama
    : Math.min((await listedContext(engine)) ?? WINDOW.usual, WINDOW.dearest);
}

function schemaOf(input: z.ZodObject): object {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: "input" });
  return schema;
}
