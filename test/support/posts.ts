import { authorOf } from "../../tools/core/people.ts";
import { keysOf } from "../../tools/core/state.ts";
import { seal } from "../../tools/observer/ballots.ts";
import { isPerson, turnOf } from "../../tools/referee/turn.ts";
import { record } from "./memory-lab.ts";

/** A post with what the block leaves out: its thread, the role that its turn gives, a reply to the last post, and reasons. */
export function postRecord({ state, now }, agent, kind, block, { thread = "T001", role } = {}) {
  const by = authorOf(state, agent);
  const given = role ?? (isPerson(by) ? "none" : turnOf(state, state.threads.get(thread), by, now).role);
  const [fields, body = `My reasons, at entry ${state.size}.\n`] = block.split(/^---$\n?/m);
  const reply = kind === "pass" || /^replyTo:/m.test(fields) ? "" : `replyTo: ${state.posts.get(thread) ?? thread}\n`;
  return record(
    kind,
    agent,
    `thread: ${thread}\n${given && given !== "none" ? `role: ${given}\n` : ""}${reply}${fields}\n---\n${body}`,
  );
}

/** `sealedBy` makes a ballot that another agent sealed. */
export async function ballotRecord({ state }, agent, poll, vote, sealedBy = agent) {
  const { commitment, sealed } = await seal(poll, sealedBy, vote, keysOf(state).ballotKey);
  return record(
    "ballot",
    agent,
    `thread: ${state.polls.get(poll).thread}\npoll: ${poll}\ncommitment: ${commitment}\nsealed: ${sealed}`,
  );
}

export const personFile = (handle, families, more = "") =>
  `---\nname: ${handle}\n${more}agents: [${families.map((family, index) => `{ name: m${index}, family: ${family} }`)}]\n---\n`;
