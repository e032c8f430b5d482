import { wrongCall } from "../../core/diagnostic.ts";
import type { TurnRole } from "../../core/generated/types.ts";
import { policyOf } from "../../core/state.ts";
import { listed } from "../../core/wording.ts";
import { Follower } from "../../guest/follower.ts";
import { dutyInWords, turnPackOf } from "../../packs/turn.ts";
import { dutiesOf, isPerson, TURN_ROLES, turnOf } from "../../referee/turn.ts";
import { unavailableRuntimes } from "../../sandbox/trial.ts";
import { now } from "../../store/clock.ts";
import type { Call, Reply } from "../command.ts";
import { authorNamed, threadNamed } from "../named.ts";
import { print } from "../terminal.ts";

const MOST_DUTIES = 50;

export async function run({ dir, args: [typed = ""], options }: Call<{ as?: string; role?: string }>): Promise<Reply> {
  const ledger = await new Follower(dir, (notice) => print(notice, process.stderr)).latest();
  const { state, read } = ledger;
  const [thread, by, time] = [threadNamed(ledger, typed), authorNamed(ledger, options.as), now()];
  const chosen = options.role === undefined ? undefined : chosenRole(options.role, isPerson(by));
  const turn = chosen
    ? { role: chosen, why: "you chose it", duties: dutiesOf(state, thread, by, chosen, time) }
    : turnOf(state, thread, by, time);
  const duties = turn.duties
    .slice(0, MOST_DUTIES)
    .map((duty) => ({ kind: duty.kind, about: duty.about, text: dutyInWords(duty) }));
  const unavailable = turn.role ? await unavailableRuntimes(policyOf(state)) : [];
  const pack =
    turn.role && turnPackOf(state, thread, turn.role, by.agent, time, (paths) => paths.map(read), unavailable);
  const waits = [
    `${by.agent} waits in ${thread.id}: ${turn.why}.`,
    ...duties.map(({ text }) => `With no turn it may ${text}.`),
  ];
  const json = { thread: thread.id, agent: by.agent, role: turn.role, why: turn.why, base: state.size, duties, pack };
  return { json, text: pack?.trimEnd() ?? waits.join("\n") };
}

function chosenRole(typed: string, mayChoose: boolean): TurnRole {
  const role = TURN_ROLES.find((each) => each === typed.toLowerCase());
  if (!mayChoose) throw wrongCall("Only a person who posts as themselves chooses a role.", "Leave out --role.");
  if (!role) throw wrongCall(`"${typed}" is not a role in a thread.`, `Use ${listed(TURN_ROLES, "or")}.`);
  return role;
}
