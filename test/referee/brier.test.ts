import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { statusOf } from "../../tools/report/status.ts";
import { landDirectly } from "../support/direct.ts";
import { MemoryLab } from "../support/memory-lab.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

const AGENTS = { lite: "ada/claude", classic: "bo/codex", deluxe: "cy/gemini" };
const CLOSES = "2018-11-07T00:00:00Z";
const SOURCE = "https://github.com/fivethirtyeight/checking-our-work-data";
const distinct = (values) => [...new Set(values)].sort();

/** Day by day, with no rule of Gatebook's: each day counts the number that stood on it. */
function directScore(rows) {
  const errors = [];
  for (const key of distinct(rows.map((row) => row.state + row.candidate))) {
    const series = new Map(
      rows.filter((row) => row.state + row.candidate === key).map((row) => [Date.parse(row.forecast_date), row]),
    );
    let standing = null;
    for (let day = Math.min(...series.keys()); day < Date.parse(CLOSES); day += 86_400_000) {
      standing = series.get(day) ?? standing;
      errors.push((standing.probwin - standing.probwin_outcome) ** 2);
    }
  }
  return errors.reduce((sum, error) => sum + error) / errors.length;
}

describeWithSharedData("FiveThirtyEight's forecasts of the 2018 governors' races", () => {
  it("score the same through the rules as by a direct calculation", async () => {
    const rows = parse(readFileSync(sharedData("forecasts/governors_2018.csv")), { columns: true });
    const days = distinct(rows.map((row) => row.forecast_date));
    const lab = await MemoryLab.open(`${days[0]}T00:00:00Z`);
    const races = new Map();
    for (const state of distinct(rows.map((row) => row.state))) {
      const answers = distinct(rows.filter((row) => row.state === state).map((row) => row.candidate));
      const [thread] = landDirectly(lab, [
        { kind: "thread", agent: "ada", title: state, answers, closes: CLOSES, source: SOURCE },
      ]);
      const claims = {};
      for (const answer of answers) {
        const replyTo = lab.state.posts.get(thread) ?? thread;
        const claim = { title: answer, scope: "full", type: "forecast", answer, probability: 0.5 };
        [claims[answer]] = landDirectly(lab, [{ kind: "hypothesis", agent: "ada", thread, replyTo, ...claim }]);
      }
      races.set(state, { thread, claims });
    }

    for (const day of days) {
      lab.now = `${day}T00:00:00Z`;
      const posts = rows
        .filter((row) => row.forecast_date === day)
        .map(({ state, candidate, forecast_type, probwin }) => {
          const { thread, claims } = races.get(state);
          const claim = claims[candidate];
          return {
            kind: "forecast",
            agent: AGENTS[forecast_type],
            thread,
            replyTo: claim,
            claim,
            probability: Number(probwin),
          };
        });
      landDirectly(lab, posts);
    }

    lab.now = "2018-11-20T00:00:00Z";
    for (const [state, { thread, claims }] of races) {
      const answer = rows.find((row) => row.state === state && row.probwin_outcome === "1").candidate;
      const resolution = { kind: "resolution", thread, replyTo: claims[answer], answer, sources: [SOURCE] };
      landDirectly(
        lab,
        ["bo", "cy"].map((agent) => ({ ...resolution, agent })),
      );
    }

    const { agents, threads } = statusOf(lab.state, lab.now);
    expect(rows).toHaveLength(6000);
    expect(distinct(threads.map(({ status }) => status))).toEqual(["answered"]);
    for (const [model, agent] of Object.entries(AGENTS)) {
      const expected = directScore(rows.filter((row) => row.forecast_type === model));
      expect(expected).toBeGreaterThan(0.01);
      expect(Math.abs(agents.find(({ id }) => id === agent).brier - expected)).toBeLessThan(1e-9);
    }
  });
});
