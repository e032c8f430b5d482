import type { Stamp } from "../core/entry.ts";
import { CURRENT, countId } from "../core/state.ts";
import type { RefereeEffect } from "./effects.ts";
import {
  isLive,
  type Posted,
  type RefereeState,
  type Seat,
  seatKey,
  seatOf,
  type Thread,
  threadsWithDeadlines,
} from "./state.ts";

type Appliers = {
  [Type in RefereeEffect["type"]]: (state: RefereeState, effect: RefereeEffect & { type: Type }, post: Posted) => void;
};

const APPLIERS: Appliers = {
  thread(state, { thread: id, title, idea, forecast }, opened) {
    const empty = { outcome: null, posts: 0, live: [], matters: [], polls: [], digest: null };
    state.threads.set(id, { id, title, idea, forecast, opened, status: "open", ...empty }, opened.seq);
  },
  "thread-status": (state, { thread, to }, { seq }) => state.threads.update(thread, seq, () => ({ status: to })),
  post(state, { thread, fingerprint, repliesTo, answers, asks }, post) {
    const { id, seq } = post;
    state.threads.update(thread, seq, ({ posts }) => ({ posts: posts + 1 }));
    state.posts.set(thread, id, seq);
    state.said.set(`${thread} ${fingerprint}`, id, seq);
    if (repliesTo) changeSeat(state, thread, repliesTo, seq, () => ({ reply: post }));
    if (asks) changeSeat(state, thread, asks, seq, ({ questions }) => ({ questions: [...questions, id], reply: post }));
    if (answers)
      changeSeat(state, thread, post.by.agent, seq, ({ questions, reply }) => ({
        questions: without(questions, answers),
        reply: reply?.id === answers ? null : reply,
      }));
  },
  turn(state, { thread, role, base, posts }, { seq, at, by }) {
    const turn = { role, seq, at, base, posts };
    changeSeat(state, thread, by.agent, seq, () => ({ turn, ...(role === "verifier" && { verifiedFrom: base }) }));
  },
  digest(state, { thread, challenged }, post) {
    state.threads.update(thread, post.seq, ({ digest, posts }) => ({
      digest: challenged && digest ? { ...digest, challenged } : { post, after: posts, challenged },
    }));
  },
  claim(state, { type: _, claimType: type, ...claim }, posted) {
    const { id, seq } = posted;
    const untried = { supporters: [], spent: [], checks: [], survived: 0, adoption: null, looks: {}, canary: null };
    state.claims.set(id, { ...claim, ...untried, id, type, posted, status: "open" }, seq);
    state.threads.update(claim.thread, seq, ({ live }) => ({ live: [...live, id] }));
    for (const used of claim.uses) state.usedBy.set(used, [...(state.usedBy.get(used) ?? []), id], seq);
  },
  "claim-status"(state, { thread, claim, to }, { seq }) {
    state.claims.update(claim, seq, () => ({ status: to }));
    if (!state.claims.pick([claim]).some(isLive))
      state.threads.update(thread, seq, ({ live }) => ({ live: without(live, claim) }));
  },
  stance() {},
  aside() {},
  support: (state, { claim, supporters, spent }, { seq }) =>
    state.claims.update(claim, seq, () => ({ supporters, spent })),
  check: (state, { claim, result }, post) =>
    state.claims.update(claim, post.seq, ({ checks }) => ({ checks: [...checks, { post, result }] })),
  look: (state, { claim, family, look }, { seq }) =>
    state.claims.update(claim, seq, ({ looks }) => ({ looks: { ...looks, [family]: look } })),
  adoption: (state, { claim, adoption }, { seq }) => state.claims.update(claim, seq, () => ({ adoption })),
  matter(state, { thread, claim, answer }, posted) {
    const { id, seq } = posted;
    state.matters.set(
      id,
      { id, thread, posted, claim, answer, stage: "pending", ruling: null, dissent: null, finalBy: null },
      seq,
    );
    changeMattersOrPolls(state, thread, seq, ({ matters }) => ({ matters: [...matters, id] }));
  },
  provisional: (state, { matter, verdict }, post) =>
    state.matters.update(matter, post.seq, () => ({ stage: "provisional", ruling: { post, verdict } })),
  dispute: (state, { matter }, post) =>
    state.matters.update(matter, post.seq, () => ({ stage: "disputed", dissent: post })),
  final(state, { thread, matter: id, to, by }, { seq }) {
    const { claim = null, answer = null } = state.matters.get(id) ?? {};
    state.matters.update(id, seq, () => ({ stage: to, finalBy: by }));
    if (claim && to === "rejected") state.claims.update(claim, seq, ({ survived }) => ({ survived: survived + 1 }));
    changeMattersOrPolls(state, thread, seq, ({ matters }) => ({
      matters: without(matters, id),
      ...(answer && to === "accepted" && { outcome: answer }),
    }));
  },
  reputation: (state, { agent, gain }, { seq }) =>
    state.reputation.set(agent, (state.reputation.get(agent) ?? 0) + gain, seq),
  poll(state, { type: _, poll: id, ...poll }, opened) {
    state.polls.set(id, { ...poll, id, opened, ballots: [], result: null, openings: {}, tally: null }, opened.seq);
    countId(state, id, opened.seq);
    changeMattersOrPolls(state, poll.thread, opened.seq, ({ polls }) => ({ polls: [...polls, id] }));
  },
  ballot(state, { poll, family, commitment, sealed }, post) {
    state.polls.update(poll, post.seq, ({ ballots }) => ({
      ballots: [...ballots, { post, family, commitment, sealed }],
    }));
  },
  count(state, { thread, poll, result, openings, tally }, { seq }) {
    state.polls.update(poll, seq, () => ({ result, openings, tally }));
    changeMattersOrPolls(state, thread, seq, ({ polls }) => ({ polls: without(polls, poll) }));
  },
  forecast: (state, { thread, claim, answer, probability }, post) =>
    state.forecasts.set(thread, { post, claim, answer, probability }, post.seq),
  score(state, { agent, error, weight, covered, life }, { seq }) {
    const sum = state.scores.get(agent) ?? { error: 0, weight: 0, covered: 0, life: 0 };
    state.scores.set(
      agent,
      { error: sum.error + error, weight: sum.weight + weight, covered: sum.covered + covered, life: sum.life + life },
      seq,
    );
  },
  canary: (state, { claim, plan, truth }, { seq }) =>
    state.claims.update(claim, seq, () => ({ canary: { plan, truth } })),
  "canary-plan": (state, { commitment, due }, made) =>
    state.canaries.set(made.id, { id: made.id, commitment, due, made, revealed: null }, made.seq),
  "canary-rates": (state, { plan, rates }, { id, seq }) =>
    state.canaries.update(plan, seq, () => ({ revealed: { by: id, rates } })),
};

export function isRefereeEffect(effect: { type: string }): effect is RefereeEffect {
  return Object.hasOwn(APPLIERS, effect.type);
}

/** Records an effect. Those that read the stamp's id or author occur only in the entries of posts, which have both. */
export function applyRefereeEffect(state: RefereeState, effect: RefereeEffect, stamp: Stamp): void {
  const applier = APPLIERS[effect.type] as (state: RefereeState, effect: RefereeEffect, post: Posted) => void;
  applier(state, effect, stamp as Posted);
}

function changeSeat(
  state: RefereeState,
  thread: string,
  agent: string,
  seq: number,
  change: (seat: Seat) => Partial<Seat>,
): void {
  const seat = seatOf(state, thread, agent);
  state.seats.set(seatKey(thread, agent), { ...seat, ...change(seat) }, seq);
}

/** Changes a thread's open matters and polls, and with them the list of threads that have a clock running. */
function changeMattersOrPolls(
  state: RefereeState,
  id: string,
  seq: number,
  change: (thread: Thread) => Partial<Thread>,
): void {
  state.threads.update(id, seq, change);
  const { matters = [], polls = [] } = state.threads.get(id) ?? {};
  const others = without(threadsWithDeadlines(state), id);
  state.running.set(CURRENT, matters.length || polls.length ? [...others, id] : others, seq);
}

function without(ids: string[], id: string): string[] {
  return ids.filter((each) => each !== id);
}
