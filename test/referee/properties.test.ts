import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { authorOf } from "../../tools/core/people.ts";
import { PACK_LIMIT, packOf } from "../../tools/packs/pack.ts";
import { turnPackOf } from "../../tools/packs/turn.ts";
import { isLive } from "../../tools/referee/state.ts";
import { tallyOf } from "../../tools/referee/tally.ts";
import { TURN_ROLES, turnOf } from "../../tools/referee/turn.ts";
import { claimNeeds } from "../../tools/report/claim-needs.ts";
import { shareOf } from "../../tools/report/referee.ts";
import { landDirectly } from "../support/direct.ts";
import { MemoryLab, record } from "../support/memory-lab.ts";
import { ballotRecord, personFile, postRecord } from "../support/posts.ts";

describe("a poll's shares", () => {
  const ballot = fc.record({ family: fc.constantFrom(..."aaaaabbbccdefg"), vote: fc.constantFrom("yes", "no") });
  const polls = fc.array(ballot, { minLength: 1, maxLength: 40, size: "max" });

  /** As the rule is worded: cap whoever is over, hand the excess round, and repeat. */
  function naiveShares(votes) {
    const shares = {};
    for (const { family } of votes) shares[family] = (shares[family] ?? 0) + 1 / votes.length;
    for (let round = 0; round < 10; round++) {
      const excess = Object.values(shares).reduce((sum, share) => sum + Math.max(0, share - 0.3), 0);
      const under = Object.values(shares).reduce((sum, share) => sum + (share < 0.3 ? share : 0), 0);
      for (const [family, share] of Object.entries(shares))
        shares[family] = share < 0.3 ? share + (excess * share) / under : 0.3;
    }
    return shares;
  }

  test("match a naive implementation, and none is over 30%", () => {
    const property = fc.property(polls, (votes) => {
      const [tally, naive] = [tallyOf(votes, 30), naiveShares(votes)];
      const inFavour = tally.families.reduce((sum, { family, yes, no }) => sum + (naive[family] * yes) / (yes + no), 0);
      for (const { family, share } of tally.families) {
        expect(shareOf(share)).toBeLessThanOrEqual(0.3);
        expect(shareOf(share)).toBeCloseTo(naive[family], 9);
      }
      expect(shareOf(tally.yes)).toBeCloseTo(inFavour, 9);
      expect(tally.carried).toBe(inFavour > 0.5 + 1e-9);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });

  test("exactly half does not carry, where floating point would say more", () => {
    const votes = [..."abcdefghijklmnopqr"].map((family, index) => ({ family, vote: index < 9 ? "yes" : "no" }));
    expect(
      Array(9)
        .fill(1 / 18)
        .reduce((sum, share) => sum + share),
    ).toBeGreaterThan(0.5);
    expect(tallyOf(votes, 30)).toMatchObject({ yes: "1/2", carried: false });
  });
});

describe("on random threads with 2 to 10 parties", () => {
  const FAMILIES = ["anthropic", "anthropic", "openai", "google", "xai", "mistral"];
  const CLAIMS = [
    "type: conjecture",
    "type: computation\nanchor: HOLDS",
    "type: computation\nanchor: WRONG",
    "type: derivation\n---\n1. A.\n",
  ];
  const walks = [];

  async function randomPost(lab, agent, pick) {
    const { state } = lab;
    const thread = state.threads.get("T001");
    const claim = state.claims.get(pick(thread.live));
    const [poll, matter] = [pick(thread.polls), pick(thread.matters)];
    if (poll && pick([true, false])) return ballotRecord(lab, agent, poll, pick(["yes", "yes", "yes", "no"]));
    const say = (kind, block) => postRecord(lab, agent, kind, block);
    const uses = claim && pick([true, false, false]) ? `uses: ${claim.id}\n` : "";
    const proposal = () => say("hypothesis", `title: Claim ${state.size}\nscope: partial\n${uses}${pick(CLAIMS)}`);
    if (!claim) return proposal();
    const result = pick(["confirmed", "confirmed", "confirmed", "failed"]);
    const steps = claim.steps ? `\nsteps: [${result === "failed" ? "fails" : "holds"}]` : "";
    const posts = {
      proposer: [
        proposal,
        () =>
          say(
            "evidence",
            `claim: ${claim.id}\nstance: ${pick(["supports", "supports", "supports", "contradicts"])}\nsources: 10.1000/${state.size}`,
          ),
      ],
      refuter: [
        () => say("refutation", `claim: ${claim.id}\nstep: 1\ncounterexample: Case ${state.size}`),
        () => say("pass", ""),
      ],
      verifier: [
        () => say("verification", `claim: ${claim.id}\nresult: ${result}${steps}`),
        () => (matter ? say("ruling", `about: ${matter}\nverdict: ${pick(["valid", "invalid"])}`) : say("pass", "")),
      ],
      scribe: [() => say("digest", `---\nLive at ${state.size}: ${thread.live}`)],
    };
    const { role } = turnOf(state, thread, authorOf(state, agent), lab.now);
    const free = [...posts.proposer, posts.proposer[1], ...posts.verifier, posts.verifier[0], posts.refuter[0]];
    return pick(agent.includes("/") && role ? posts[role] : free)();
  }

  /** `writers` of the parties post. Each has two agents, and posts as itself too. */
  async function walk(stream, parties, writers) {
    const pick = (items) => items[stream.next().value % items.length];
    const lab = await MemoryLab.open();
    const handles = ["ada", ...Array.from({ length: parties - 1 }, (_, index) => `p${index}`)];
    const people = handles.map((handle) => [
      `people/${handle}.md`,
      personFile(handle, [pick(FAMILIES), pick(FAMILIES)]),
    ]);
    await lab.submit({
      ...Object.fromEntries(people),
      "people/bo.md": null,
      "people/cy.md": null,
      "inbox/a.md": record("thread", "ada", "title: Why?"),
    });
    const needs = [];
    for (let step = 0; step < 70; step++) {
      const agent = pick(handles.slice(0, writers)) + pick(["", "", "/m0", "/m1"]);
      await lab.submit({ "inbox/a.md": await randomPost(lab, agent, pick) });
      lab.pass(pick([0, 0, 0, 5, 30]));
      needs.push(
        ...lab.state.claims
          .values()
          .filter(isLive)
          .map((claim) => claimNeeds(lab.state, claim, lab.now)),
      );
    }
    return { lab, writers, needs };
  }

  beforeAll(async () => {
    const streams = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: 72, numRuns: 11 });
    for (const [index, stream] of streams.entries())
      walks.push(await (index < 9 ? walk(stream, index + 2, index + 2) : walk(stream, 6, 1)));
  });

  const movesIn = ({ lab }) =>
    lab.entries.flatMap(({ effects, seq }) =>
      effects.flatMap((effect) => (effect.type === "claim-status" ? { ...effect, seq } : [])),
    );

  test("claims reach every status but withdrawn, so the properties below are about something", () => {
    expect(new Set(walks.flatMap(movesIn).map(({ to }) => to))).toEqual(
      new Set(["open", "supported", "adopted", "verified", "refuted"]),
    );
  });

  test("no party can advance its own claim alone", () => {
    for (const alone of walks.filter(({ writers }) => writers === 1)) {
      expect(alone.lab.state.claims.values().length).toBeGreaterThan(3);
      expect(movesIn(alone)).toEqual([]);
    }
    for (const each of walks) {
      for (const { claim, to, seq } of movesIn(each).filter(({ to }) => to !== "open")) {
        const { entries, state } = each.lab;
        const about = entries.filter(
          (entry) =>
            entry.seq <= seq &&
            (entry.data.claim ??
              state.polls.get(entry.data.poll)?.about ??
              state.matters.get(entry.data.about)?.claim) === claim,
        );
        const others = new Set(
          about.map(({ by }) => by.party).filter((party) => party !== state.claims.get(claim).posted.by.party),
        );
        expect(others.size).toBeGreaterThanOrEqual({ supported: 1, verified: 2, refuted: 2, adopted: 3 }[to]);
      }
    }
  });

  test("no family has more than 30% of a poll", () => {
    const families = walks.flatMap(({ lab }) => lab.state.polls.values().flatMap(({ tally }) => tally?.families ?? []));
    expect(families.length).toBeGreaterThan(5);
    for (const { share } of families) expect(shareOf(share)).toBeLessThanOrEqual(0.3);
  });

  test("every live claim has a next step or a stated reason", () => {
    const needs = walks.flatMap((each) => each.needs);
    expect(needs.length).toBeGreaterThan(500);
    for (const need of needs)
      expect(need.join()).toMatch(/from \w|roster|nothing: |in its place|verification of|waits for/);
  });
});

test("a pack for a thread of 2,000 posts is no larger than its limit", async () => {
  const lab = await MemoryLab.open();
  const long = "All work and no proof. ".repeat(400);
  await lab.submit({
    "inbox/a.md": record("thread", "ada", `title: Why?\n---\n${long}`),
    "roles/verifier.md": long.repeat(3),
  });
  for (let round = 0; round < 500; round++) {
    const post = (agent, kind, fields) =>
      landDirectly(
        lab,
        [{ kind, agent, thread: "T001", replyTo: lab.state.posts.get("T001") ?? "T001", ...fields }],
        `${round} ${long}`,
      )[0];
    const claim = post("ada", "hypothesis", {
      title: `${round} ${long}`.slice(0, 300),
      scope: "partial",
      type: "conjecture",
    });
    post("bo", "refutation", { claim, counterexample: long.slice(0, 2000) });
    post("bo", "question", { to: "cy/gemini" });
    post("ada", "meta", {});
  }
  const thread = lab.state.threads.get("T001");
  const read = (paths) => paths.map((path) => lab.files.get(path));
  expect(thread.posts).toBe(2000);
  for (const role of TURN_ROLES) {
    const cell = { subject: "T001", role, lane: "fast", reads: [], task: "", record: {}, agent: "cy/gemini" };
    for (const pack of [
      packOf(lab.state, cell, read).text,
      turnPackOf(lab.state, thread, role, "cy/gemini", lab.now, read),
    ]) {
      expect(pack).toContain("### P2000");
      expect(pack.length).toBeLessThanOrEqual(PACK_LIMIT);
    }
  }
});
