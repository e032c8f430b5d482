import { counted, listed, shortened } from "../core/wording.ts";
import { mendOfRest, restInWords } from "../planner/rest-words.ts";
import { dueInWords } from "./champions.ts";
import { metricsInWords } from "./metrics-text.ts";
import { rateInWords } from "./referee.ts";
import { costInWords, perReadyInWords, spendInWords } from "./spend.ts";
import type { IdeaStatus, Status } from "./status.ts";
import { TRUST_COLUMNS } from "./trust.ts";

/** A paragraph, or a table whose first row is its head. */
export type Block = string | string[][];

const MARKS = { open: "·", passed: "✓", failed: "✗" };

export function statusBlocks(status: Status): Block[] {
  const { name, size, metrics, deadline, ideas, threads, trust, spend } = status;
  const perReady = perReadyInWords(spend);
  const hasCosts = spend.attempts > spend.unpriced;
  const ofAgent = new Map(status.agents.map(({ id, spend }) => [id, costInWords(spend)]));
  const headline = `${name}: ${metrics.proposalReady} proposal-ready of ${counted(ideas.length, "idea")}${perReady ? `, ${perReady}` : ""}${deadline ? `, due ${deadline.replace("T00:00:00Z", "")}` : ""} (${size} log entries)`;
  const gates = Object.keys(ideas[0]?.gates ?? {});
  const decided = Object.entries(status.decisions).flatMap(([result, count]) => (count ? `${count} ${result}` : []));
  const blocks: Block[] = [
    headline,
    ideas.length || threads.length || decided.length
      ? ""
      : 'Nothing here yet. Start with `gatebook new idea "<title>"`.',
    tableOf(
      ["Idea", "Lifecycle", "Gates", "Next", ...(hasCosts ? ["Cost"] : []), "Title"],
      ideas.map((idea) => ideaRow(idea, status.roles).toSpliced(-1, 0, ...(hasCosts ? [costInWords(idea.spend)] : []))),
    ),
    gates.length ? `Gates: ${gates.join(", ")} (✓ passed, ✗ failed, · open). \`gatebook why <id>\` says more.` : "",
    caveatLines(ideas).join("\n"),
    tableOf(
      ["Champion", "Milestone", "By", "Status"],
      status.champions.flatMap(({ idea, milestones }) =>
        milestones.map((each) => [idea, each.name, dueInWords(each), each.status]),
      ),
    ),
    tableOf(
      ["Thread", "Status", "Progress", "Live claims", "Title"],
      threads.map(({ id, status, progress, claims, title }) => [
        id,
        status,
        progress,
        String(claims.filter(({ next }) => next.length).length),
        shortened(title, 70),
      ]),
    ),
    decided.length ? `Decisions: ${decided.join(", ")}. \`gatebook history\` lists them.` : "",
    spendInWords(spend).join(" "),
    metricsInWords(metrics)
      .map(([metric, value]) => `${metric}: ${value}`)
      .join("\n"),
    tableOf(
      ["Agent", ...TRUST_COLUMNS.map(([heading]) => heading), ...(hasCosts ? ["Cost"] : [])],
      trust.agents.map((row) => [
        row.label,
        ...TRUST_COLUMNS.map(([, cell]) => cell(row)),
        ...(hasCosts ? [ofAgent.get(row.id) ?? "–"] : []),
      ]),
    ),
    waitingLines(status).join("\n"),
  ];
  return blocks.filter((block) => block.length);
}

function ideaRow(idea: IdeaStatus, roles: Status["roles"]): string[] {
  const marks = [
    idea.champion && "champion",
    idea.stalled ? "stalled" : idea.reviewPaused && "review paused",
    idea.awaitsOwner && "awaits its owner",
    ...(idea.lifecycle === "killed" ? [] : idea.openFatal).map((id) => `FATAL ${id}`),
    idea.doubts.length > 0 && counted(idea.doubts.length, "doubt"),
  ];
  const gates = Object.values(idea.gates).map((gate) => MARKS[gate]);
  return [
    idea.id,
    [idea.lifecycle, ...marks].filter(Boolean).join(", "),
    gates.join(" "),
    shortList(idea.next.map((role) => `${roles[role]} (${role})`)),
    shortened(idea.title, 70),
  ];
}

function shortList(names: string[]): string {
  return (names.length > 2 ? [names[0], `${names.length - 1} more`] : names).join(", ");
}

/** Each caveat once, with the ideas that it is about. */
function caveatLines(ideas: IdeaStatus[]): string[] {
  return [...new Set(ideas.flatMap(({ caveats }) => caveats))].map((caveat) => {
    const ids = ideas.filter(({ caveats }) => caveats.includes(caveat)).map(({ id }) => id);
    return `${listed(ids.length > 8 ? [...ids.slice(0, 7), `${ids.length - 7} more`] : ids)}: ${caveat}.`;
  });
}

/** Whatever waits for a person, so that nothing waits in silence. */
function waitingLines({ ideas, threads, canaries, limits, engines }: Status): string[] {
  return [
    ...engines.flatMap(({ name, rest }) => (rest ? `${name} ${restInWords(rest)}. ${mendOfRest(rest)}` : [])),
    ...ideas.flatMap(({ id, wordToOwner }) => (wordToOwner ? `${id} needs an owner: ${wordToOwner}.` : [])),
    ...ideas.flatMap(({ id, proposedForParking: by }) => (by ? `${by} advises the owners to park ${id}.` : [])),
    ...threads.flatMap(({ polls }) =>
      polls.flatMap(({ id, waitsFor }) => (waitsFor ? `${id} waits for ${waitsFor}.` : [])),
    ),
    ...canaries.map(({ id, state, due, rates }) =>
      rates
        ? `Canaries ${id}: caught ${rateInWords(rates.caught)}; false alarms ${rateInWords(rates.falseAlarms)}.`
        : `Canaries ${id}: ${state}, due ${due}.`,
    ),
    ...limits,
  ];
}

function tableOf(head: string[], rows: string[][]): Block {
  return rows.length ? [head, ...rows] : "";
}
