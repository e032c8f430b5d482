import { parse } from "yaml";
import { sourceRecords } from "../../tools/consensus/calibration.ts";
import { eligibleRoles } from "../../tools/conveyor/cells.ts";
import { milestoneServed, unmetMilestones } from "../../tools/conveyor/milestones.ts";
import { readinessOf } from "../../tools/conveyor/readiness.ts";
import { placeOf } from "../../tools/core/diagnostic-text.ts";
import { authorOf } from "../../tools/core/people.ts";
import { keysOf } from "../../tools/core/state.ts";
import { counted } from "../../tools/core/wording.ts";
import { noopChange } from "../../tools/ledger/noop.ts";
import { signedMessage, submissionDigest } from "../../tools/ledger/signatures.ts";
import { cellKey } from "../../tools/planner/cell.ts";
import { plan } from "../../tools/planner/plan.ts";
import { EMPTY_RUN } from "../../tools/planner/run-state.ts";
import { turnOf } from "../../tools/referee/turn.ts";
import { causeInWords, causesFor } from "../../tools/referee/wake.ts";
import { appendixOf } from "../../tools/report/appendix.ts";
import { auditLines } from "../../tools/report/decision.ts";
import { filledDraft } from "../../tools/report/hand-in.ts";
import { newsOf, withSubject } from "../../tools/report/news.ts";
import { planReasons } from "../../tools/report/plan-text.ts";
import { queueOf } from "../../tools/report/queue.ts";
import { rateInWords, recordOf, rosterLimits } from "../../tools/report/referee.ts";
import { ideaStatusOf } from "../../tools/report/status.ts";
import { steeringLists } from "../../tools/report/steering-text.ts";
import { testInFull, testSummaries } from "../../tools/report/tests.ts";
import { summaryOf } from "../../tools/report/thread.ts";
import { headingOf } from "../../tools/report/today.ts";
import { verdictOf } from "../../tools/report/verdict.ts";
import { viewsOf } from "../../tools/report/views.ts";
import { explain, explanationInWords } from "../../tools/report/why.ts";
import { deliveryOf, MemoryLab, POLICY, record, shiftRecord } from "../support/memory-lab.ts";
import { ballotRecord, postRecord } from "../support/posts.ts";
import { SIGNING_KEY, signatureOf } from "../support/signing.ts";
import { TRIAL_FILES } from "../support/trial.ts";

/** What a faulty reducer might say of a ballot that it opened. */
const MISREPORTS = {
  missing: () => null,
  flipped: ({ opening }) => ({ sound: true, opening: { ...opening, vote: opening.vote === "yes" ? "no" : "yes" } }),
};

/** Submits what is staged, unless the step says `then=more`. */
async function submit(world, files, { then, via = "working-tree", base, notes, opening, signed }, fileless = []) {
  world.staged = { ...files, ...world.staged };
  if (then) return [];
  const { lab, staged, alteration } = world;
  Object.assign(world, { staged: {}, alteration: undefined });
  const amend = (submission) => {
    alteration?.(submission);
    for (const agent of signed?.split(",") ?? []) {
      const terms = {
        origin: keysOf(lab.state).origin,
        base: submission.base,
        agent,
        digest: submissionDigest(submission),
      };
      submission.signatures.push({ agent, signature: signatureOf(signedMessage(terms)) });
    }
  };
  lab.misreport = MISREPORTS[opening];
  const judgement = await lab.submit(staged, { authority: authorityOf(via), base: world.marks[base], fileless, amend });
  world.landed = judgement.entries ?? [];
  const news = (judgement.entries ?? []).flatMap((entry) => newsOf(lab.state, entry));
  const said = judgement.diagnostics.filter(({ rule }) => notes || rule !== "note");
  return [
    ...(judgement.result === "landed" ? [] : [judgement.result]),
    ...news.filter(({ weight }) => weight > 0).map(withSubject),
    ...said.map(
      ({ level, rule, file, line, message, mend }) =>
        `${level} ${rule}${placeOf({ file, line })?.replace(/^/, " at ") ?? ""}: ${message}. ${mend}`,
    ),
  ];
}

function authorityOf(via) {
  const [how, who, subject, role] = via.split(":");
  if (how === "ref") return { via: "ref", asOwner: who === "owner" };
  if (how === "pr") return { via: "pull-request", github: Number(who) };
  if (how === "worker") return { via: "worker", agent: who, subject, role };
  return how === "commit" ? { via: "commit", email: who } : { via: how };
}

function inboxPath({ staged }, { name }) {
  return `inbox/${name ?? Object.keys(staged).filter((path) => path.startsWith("inbox/")).length + 1}.md`;
}

export const COMMANDS = {
  async "rules-2"(world) {
    world.lab = await MemoryLab.openWithTests();
  },
  trial: (world, _, __, options) => submit(world, TRIAL_FILES, options),
  tests: ({ lab: { state } }, [id, name]) =>
    testSummaries(state, state.ideas.get(id)).flatMap((test) =>
      name ? (test.name === name ? testInFull(test) : []) : `${test.name}: ${test.status}`,
    ),
  idea({ lab: { state, now } }, [id]) {
    const { lifecycle, gates, repairs, doubts, caveats, wordToOwner } = ideaStatusOf(state, state.ideas.get(id), now);
    const summary = `${lifecycle}; ${Object.values(gates).join(" ")}; ${counted(repairs, "repair")}`;
    return [
      summary,
      ...doubts.map((doubt) => `doubt ${doubt}`),
      ...caveats,
      ...(wordToOwner ? [`owner: ${wordToOwner}`] : []),
    ];
  },
  quote: ({ lab: { state } }, [id], block) => [filledDraft(state, state.ideas.get(id), block.trim())],
  post: (world, [agent, kind], block, options) =>
    submit(world, { [inboxPath(world, options)]: record(kind, agent, block) }, options),
  shift(world, [agent, role, idea], block, options) {
    const delivery =
      options.delivers === "nothing" || block.includes("blocked:") ? {} : deliveryOf(world.lab, role, idea);
    return submit(world, { ...delivery, [inboxPath(world, options)]: shiftRecord(agent, role, idea, block) }, options);
  },
  say: (world, [agent, kind], block, options) =>
    submit(world, { [inboxPath(world, options)]: postRecord(world.lab, agent, kind, block, options) }, options),
  async vote(world, [agent, poll, vote], _, options) {
    const { lab } = world;
    const original = lab.state.polls.get(poll).ballots.find(({ post }) => post.id === options.copies);
    const ballot = (await ballotRecord(lab, agent, poll, vote, options.sealedBy)).replace(
      new RegExp(`^(${options.only ?? "commitment|sealed"}): .*`, "gm"),
      (line, field) => (original ? `${field}: ${original[field]}` : line),
    );
    const sent = ballot
      .replace("thread: T001", `thread: ${options.thread ?? "T001"}`)
      .replace(`poll: ${poll}`, `poll: ${options.poll ?? poll}`);
    return submit(world, { [inboxPath(world, options)]: sent }, options);
  },
  signal(world, [agent, ...subject], block, options) {
    const usual = {
      source: "reader/1",
      schema: options.schema ?? "galaxy@1",
      subject: subject.join(" "),
      evidence: "[{ kind: row, id: evidence/galaxies.csv, locator: { from: 2, to: 2 } }]",
      confidence: 0.8,
    };
    const filled = Object.entries(usual).filter(([key]) => !new RegExp(`^${key}:`, "m").test(block));
    const fields = block + filled.map(([key, value]) => `${key}: ${value}\n`).join("");
    return submit(world, { [inboxPath(world, options)]: record("signal", agent, fields) }, options);
  },
  embedder(world, [model, ...numbers]) {
    world.vectors = { ...world.vectors, [model]: numbers[0] === "down" ? undefined : numbers.map(Number) };
    world.lab.embed = async (embedder, text) => {
      world.embedded = text;
      return world.vectors[embedder.model];
    };
  },
  sources: ({ lab }) =>
    sourceRecords(lab.state).map(
      ({ source, outcomes, accuracy, calibrated, scripted }) =>
        `${source}${scripted ? " (scripted)" : ""}: accuracy ${accuracy} over ${outcomes}${calibrated ? ", calibrated" : ""}`,
    ),
  audit: ({ lab }, [id]) => auditLines(lab.state.decisions.get(id)),
  turn({ lab: { state, now } }, [agent], _, { since }) {
    const [thread, by] = [state.threads.get("T001"), authorOf(state, agent)];
    const { role, why, duties } = turnOf(state, thread, by, now);
    const woken = causesFor(state, thread, by, now).map((cause) => `woken: ${causeInWords(cause)}`);
    const owed = duties.map((duty) => `duty: ${duty.kind} ${duty.about}${since ? `, since entry ${duty.since}` : ""}`);
    return [`${role ?? "waits"}: ${why}`, ...owed, ...woken];
  },
  queue: ({ lab: { state, now, files } }) =>
    queueOf({ state, now, run: EMPTY_RUN, read: (path) => files.get(path) }).map(
      (need) => `${headingOf(need)}: ${need.text} → ${need.command}`,
    ),
  steering: ({ lab: { state, files } }, [subject]) =>
    steeringLists(state, subject, (path) => files.get(path)).flatMap(([heading, lines]) =>
      lines.map((line) => `${heading}: ${line}`),
    ),
  verdict: ({ lab: { state } }, [id]) => [verdictOf(state, state.ideas.get(id))],
  roster: ({ lab }) => rosterLimits(lab.state),
  odds: ({ lab: { state, now } }, [thread = "T001"]) => [
    ...summaryOf(state, state.threads.get(thread), now).forecast.odds.map(
      ({ answer, probability }) => `${answer}: ${probability?.toFixed(3)}`,
    ),
    ...state.scores.entries().map(([agent]) => `${agent}: ${JSON.stringify(recordOf(state, agent))}`),
  ],
  reputation: ({ lab }) => lab.state.reputation.entries().map(([agent, points]) => `${agent}: ${points}`),
  survived: ({ lab }, [id]) => [counted(lab.state.claims.get(id).survived, "refutation")],
  rates({ lab }, [id]) {
    const { byFamily, unplanted } = lab.state.canaries.get(id).revealed.rates;
    const told = ({ family, caught, falseAlarms }) =>
      `${family}: caught ${rateInWords(caught)}; false alarms ${rateInWords(falseAlarms)}`;
    return [...byFamily.map(told), `${unplanted} never posted`];
  },
  write: (world, [path], block, options) =>
    submit(world, { [path]: block.replace("SIGNING_KEY", SIGNING_KEY) }, options),
  copy: (world, [from, to], _, options) =>
    submit(world, { [to]: `/* Mine. */\n${world.lab.text(from).replaceAll(" = ", "=")} // All mine.\n` }, options),
  append: (world, [path], block, options) => submit(world, { [path]: world.lab.text(path) + block }, options),
  remove: (world, [path], _, options) => submit(world, { [path]: null }, options),
  policy: (world, _, block, options) => submit(world, { "ledger.yaml": POLICY + block }, options),
  reduce: (world, _, __, options) => submit(world, {}, options),
  mark(world, [name], _, { back = 0 }) {
    world.marks[name] = world.lab.state.size - back;
  },
  wait: ({ lab }, [hours]) => lab.pass(Number.parseFloat(hours)),
  cells: ({ lab }, [id]) => [ideaStatusOf(lab.state, lab.state.ideas.get(id), lab.now).next.join(" ") || "none"],
  lacks: ({ lab: { state } }, [id]) => Object.values(readinessOf(state, state.ideas.get(id))).flat(),
  appendix: ({ lab: { state } }, [id, gate]) =>
    appendixOf(state, state.ideas.get(id), "lab\n1\nroot", "")
      .split("\n")
      .filter((line) => line.startsWith(`| ${gate}`)),
  unmet: ({ lab: { state } }, [id]) => [
    unmetMilestones(state, state.ideas.get(id))
      .map(({ name }) => name)
      .join(" ") || "none",
  ],
  logged({ landed }, [type, ...fields]) {
    const effects = landed.flatMap(({ effects }) => effects).filter((effect) => effect.type === type);
    const hideSalt = (key, value) => (key === "salt" ? `${value.length} random digits` : value);
    const told = (effect) => fields.map((field) => `${field}: ${JSON.stringify(effect[field], hideSalt)}`).join(", ");
    return effects.length ? effects.map((effect) => told(effect) || type) : ["none"];
  },
  measured: ({ landed }, [field]) => landed.flatMap(({ measured }) => JSON.stringify(measured[field]) ?? []),
  stored: ({ landed }) => landed.flatMap(({ files }) => Object.keys(files)),
  observed: ({ landed: [opening] }) =>
    Object.values(opening.data.observed.replays)
      .map(({ run, emptied }) =>
        [run, emptied].map(({ ended, facts, read }) => `${ended} ${JSON.stringify({ facts, read })}`).join(", then "),
      )
      .sort(),
  entries: ({ landed }) =>
    landed.map(({ at, kind, subject, by }) => `${at} ${kind} on ${subject}${by ? ` by ${by.agent}` : ""}`),
  noop: (world, [agent, role, subject], _, options) =>
    submit(world, {}, options, [noopChange(world.lab.state, { agent, role, subject })]),
  standing: ({ landed: [opening] }) => [JSON.stringify(opening.data.standing)],
  alter(world, _, block, { base }) {
    world.alteration = (submission) => {
      Object.assign(submission.changes[0], parse(block));
      submission.base = world.marks[base] ?? submission.base;
    };
  },
  page({ lab }, [url], block) {
    lab.pages.set(url, block);
  },
  "ballot-key"({ lab }, [fate]) {
    lab.hasBallotKey = fate === "found";
  },
  evidence: ({ lab }, [id]) => lab.state.evidence.get(id) ?? ["none"],
  serves({ lab: { state, now } }, [id]) {
    const idea = state.ideas.get(id);
    return eligibleRoles(state, idea, now).map((role) => `${role}: ${milestoneServed(state, idea, role).name}`);
  },
  plan({ lab }, _, __, { k }) {
    const batch = plan(lab.state, EMPTY_RUN, lab.now, { k: k && Number(k) });
    const takers = batch.cells.map(({ agent }) => (agent ? ` (${agent})` : ""));
    return planReasons(batch, batch.left()).map(
      ({ fate, cell, why }, index) => `${fate} ${cellKey(cell)}${takers[index] ?? ""}: ${why}`,
    );
  },
  view: ({ lab }, [path]) => viewsOf(lab.state, lab.entries).get(path).split("\n").filter(Boolean).slice(1),
  why: ({ lab }, [id]) =>
    explanationInWords(explain(lab.state, id, lab.now))
      .split("\n")
      .filter(Boolean),
  cat: ({ lab }, [path]) => (lab.files.has(path) ? lab.text(path).trimEnd().split("\n") : ["no such file"]),
};
