import { LEDGER_SUBJECT, parseId } from "../../core/ids.ts";
import { steeringLists } from "../../report/steering-text.ts";
import { knownId } from "../../report/why.ts";
import { openLedger } from "../../store/open.ts";
import type { Call, Reply } from "../command.ts";
import { replyToAct } from "../owner-act.ts";
import { oneLine } from "../terminal.ts";

export function run(call: Call<{ as?: string; withdraw?: string }>): Reply | Promise<Reply> {
  const { dir, args, options } = call;
  if (options.withdraw !== undefined) return replyToAct(call, { act: "withdraw", id: options.withdraw }, args);
  const id = parseId(args[0] ?? "") && args[0];
  const words = args.slice(id ? 1 : 0);
  return words.length ? replyToAct(call, { act: "steer", id }, words) : whatStands(dir, id);
}

function whatStands(dir: string, typed: string | undefined): Reply {
  const { state, read } = openLedger(dir);
  const subjects = typed ? [knownId(state, typed)] : state.ideas.values().map(({ id }) => id);
  const standing = [LEDGER_SUBJECT, ...subjects].flatMap((subject) =>
    steeringLists(state, subject, read).map(([heading, lines]) => ({ subject, heading, lines })),
  );
  const blocks = standing.map(({ subject, heading, lines }) =>
    [
      `${heading}, on ${subject === LEDGER_SUBJECT ? "the whole lab" : subject}:`,
      ...lines.map((line) => `  ${oneLine(line)}`),
    ].join("\n"),
  );
  return {
    json: { standing },
    text: blocks.join("\n\n") || 'No guidance stands. Give some with `gatebook steer [idea] "<guidance>"`.',
  };
}
