import { expect, test } from "vitest";
import { fold } from "../../tools/ledger/state.ts";
import { loggedWork } from "../../tools/planner/logged-work.ts";
import { statusOf } from "../../tools/report/status.ts";
import { deedsOf } from "../../tools/report/trust.ts";
import { openCorpus } from "../promises/corpus.ts";

test("the running counts are what a walk of the log gives, on every log of the released corpus", () => {
  for (const [name, lines] of Object.entries(openCorpus("rules-1").logs)) {
    const entries = lines.map((line) => JSON.parse(line));
    const state = fold(entries);
    const { metrics, trust, decisions, threads } = statusOf(state, state.at);
    const count = (kind) => entries.filter((entry) => entry.kind === kind).length;
    const effects = entries.flatMap((entry) => entry.effects);
    const standing = state.decisions.values().filter(({ supersededBy }) => !supersededBy);

    expect([metrics.shifts, metrics.noops], name).toEqual([count("shift"), count("noop")]);
    expect(loggedWork(state), name).toHaveLength(entries.filter(({ data }) => data.authority?.work).length);
    expect(
      threads.flatMap(({ polls }) => polls),
      name,
    ).toHaveLength(effects.filter(({ type }) => type === "poll").length);
    for (const [result, counted] of Object.entries(decisions))
      expect(counted, name).toBe(standing.filter((each) => each.result === result).length);
    const deeds = deedsOf(state);
    for (const row of trust.agents)
      for (const deed of ["shifts", "anchorsOffered", "anchorsHeld", "findingsRaised", "notes", "posts", "signals"])
        expect(row[deed], name).toBe(deeds.filter(([by, each]) => by?.agent === row.id && each === deed).length);
  }
});
