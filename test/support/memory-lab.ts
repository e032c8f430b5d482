import assert from "node:assert/strict";
import { generateIdentity, identityToRecipient } from "age-encryption";
import { writtenBy } from "../../tools/core/entry.ts";
import { lookupKey } from "../../tools/core/lookups.ts";
import { SNAPSHOTS } from "../../tools/core/replay.ts";
import { ruleSet } from "../../tools/core/rule-sets.ts";
import { policyOf, rulesOf } from "../../tools/core/state.ts";
import { formatTime, HOUR } from "../../tools/core/time.ts";
import { apply } from "../../tools/ledger/apply.ts";
import { auditFile, auditTransaction } from "../../tools/ledger/audit.ts";
import { decide } from "../../tools/ledger/decide.ts";
import { genesisEntry } from "../../tools/ledger/genesis.ts";
import { fetchedContents, judge, offeredContent } from "../../tools/ledger/judge.ts";
import { measure } from "../../tools/ledger/measuring.ts";
import { prepare } from "../../tools/ledger/prepare.ts";
import { fold } from "../../tools/ledger/state.ts";
import { sha256Hex } from "../../tools/log/digest.ts";
import { verifierKeyOf } from "../../tools/log/signed-note.ts";
import { unseal } from "../../tools/observer/ballots.ts";
import { lookUp } from "../../tools/observer/look-up.ts";
import { replay } from "../../tools/observer/replay.ts";
import { TRIAL_FILES, TRIAL_WORDS } from "./trial.ts";

const person = (name, id, agents) =>
  `---\nkind: person\nname: ${name}\nemail: ${name.toLowerCase()}@example.org\ngithub: ${id}\nagents: [${agents}]\n---\n`;

export const POLICY = "name: Test lab\nowners: [ada]\n";

/** Ada owns the lab. Each person has one agent, of a family of its own. */
const FOUNDING = {
  "ledger.yaml": POLICY,
  "people/ada.md": person("Ada", 1, "{ name: claude, family: anthropic }"),
  "people/bo.md": person("Bo", 2, "{ name: codex, family: openai }"),
  "people/cy.md": person("Cy", 3, "{ name: gemini, family: google }"),
  "evidence/counts.csv": "3\n4\n5\n",
  "evidence/sum.js": `const rows = readInput("evidence/counts.csv").split("\\n").filter(Boolean).map(Number);
const sum = rows.reduce((a, b) => a + b, 0);
console.log(JSON.stringify({ sum, power: sum / 200 }));\n`,
  "evidence/twelve.js": "console.log(JSON.stringify({ sum: 12 }));\n",
};

const SUM = "code: evidence/sum.js, inputs: [evidence/counts.csv]";

/** Anchors on the founding evidence, by what their replay shows. */
export const ANCHORS = {
  HOLDS: `{ kind: recompute, ${SUM}, expect: { sum: 12 } }`,
  WRONG: `{ kind: recompute, ${SUM}, expect: { sum: 13 } }`,
  HOLLOW: "{ kind: recompute, code: evidence/twelve.js, inputs: [evidence/counts.csv], expect: { sum: 12 } }",
  LOW_POWER: `{ kind: power, ${SUM}, expect: { power: 0.06 }, needs: { fact: power, atLeast: 0.8 } }`,
  ENOUGH_POWER: `{ kind: power, ${SUM}, expect: { power: 0.06 }, needs: { fact: power, atLeast: 0.05 } }`,
};

const IDENTITY = await generateIdentity();
const BALLOT_KEY = await identityToRecipient(IDENTITY);

// A replay's key covers all that it depends on, so one real run of the founding code serves every lab.
const foundingReplays = {};
const testReplays = {};

/** A ledger with no repository: the real rules and the real sandbox. It audits whatever lands. */
export class MemoryLab {
  files = new Map();
  /** What stands in for the web, by address. */
  pages = new Map();
  hasBallotKey = true;

  constructor(now, rules = 1) {
    const origin = "example.org/lab";
    this.now = now;
    this.entries = [
      genesisEntry(
        { origin, key: verifierKeyOf(origin, new Uint8Array(32)), ballotKey: BALLOT_KEY },
        now,
        ruleSet(rules),
      ),
    ];
    this.state = fold(this.entries);
  }

  static async open(now = "2026-07-01T09:00:00Z", rules = 1) {
    const lab = new MemoryLab(now, rules);
    assert.equal((await lab.submit(FOUNDING)).result, "landed");
    return lab;
  }

  /** A lab on rules 2, whose owner has vouched for the data of trial.ts. */
  static async openWithTests() {
    const lab = await MemoryLab.open(undefined, 2);
    assert.equal((await lab.submit(TRIAL_FILES)).result, "landed");
    return lab;
  }

  text(path) {
    return new TextDecoder().decode(this.files.get(path));
  }

  pass(hours) {
    this.now = formatTime(Date.parse(this.now) + hours * HOUR);
  }

  /** `files` gives each path's text, or null to remove it. */
  async submit(files, { authority = { via: "working-tree" }, base = this.state.size, fileless = [], amend } = {}) {
    const changes = Object.entries(files).map(([path, text]) => {
      const bytes = new TextEncoder().encode(text ?? "");
      return { path, type: text === null ? "removed" : "file", size: bytes.length, bytes };
    });
    const prepared = prepare(this.state, { source: "test", authority, base, changes, outside: [], fileless });
    await measure(this.state, prepared, { read: (path) => this.files.get(path), embed: this.embed });
    amend?.(prepared.submission);
    const [replays, ballots, lookups] = [{}, {}, {}];
    for (;;) {
      const judgement = judge(this.state, prepared, { replays, ballots, lookups }, this.now);
      if (judgement.result === "landed") this.land(judgement);
      // `verify` asks `decide` alone, which must refuse whatever the rules do.
      if (judgement.result === "refused" && !prepared.diagnostics.length)
        assert.equal(
          decide(this.state, prepared.submission, { replays, ballots, lookups }, this.now).result,
          "refused",
        );
      if (judgement.result !== "needs") return judgement;
      Object.assign(ballots, await unseal(judgement.ballots, this.hasBallotKey ? [IDENTITY] : []));
      const [first] = Object.keys(ballots);
      if (this.misreport) ballots[first] = this.misreport(ballots[first]);
      const find = (path, sha256) =>
        fetchedContents({ lookups }).get(sha256) ?? offeredContent(prepared, path) ?? this.files.get(path);
      for (const lookup of judgement.lookups) lookups[lookupKey(lookup)] = await this.lookUp(lookup, find);
      for (const request of judgement.replays) replays[request.key] = await this.replay(request, find);
    }
  }

  lookUp(lookup, find) {
    if (lookup.kind !== "fetch") return lookUp(lookup, find);
    if (!this.pages.has(lookup.url)) return { fault: "nothing stands in for it" };
    const content = Buffer.from(this.pages.get(lookup.url));
    return { sha256: sha256Hex(content), bytes: content.length, content: content.toString("base64") };
  }

  async replay(request, find) {
    const paths = Object.keys(request.files);
    const files = new Map(paths.map((path) => [path, find(path, request.files[path])]));
    const { kind, url, code } = request.anchor;
    if (kind === "refetch") {
      assert(this.pages.has(url), `nothing stands in for ${url}`);
      files.set(`${SNAPSHOTS}page`, new TextEncoder().encode(this.pages.get(url)));
    }
    if (kind === "test") {
      // A fixed seed, so that a story's controls give the same numbers each time.
      testReplays[request.key] ??= await replay(request, files, "story");
      return testReplays[request.key];
    }
    if (kind === "refetch" || !(code in FOUNDING)) return replay(request, files);
    foundingReplays[request.key] ??= await replay(request, files);
    return foundingReplays[request.key];
  }

  land({ entries, files }) {
    assert.equal(auditTransaction(this.state, entries), undefined);
    for (const entry of entries) {
      const content = files.get(writtenBy(entry).path);
      if (content) assert.equal(auditFile(entry, content, policyOf(this.state).limits, rulesOf(this.state)), undefined);
    }
    for (const entry of entries) apply(this.state, entry);
    this.entries.push(...entries);
    for (const [path, content] of files) content ? this.files.set(path, content) : this.files.delete(path);
  }
}

const DRAFT = ["Summary", "Motivation", "Method", "Feasibility", "References"]
  .map((heading) => `# ${heading}\n\nText.\n\n`)
  .join("");

/** The least that a role must deliver besides its record. */
export function deliveryOf(lab, role, idea) {
  const mark = `Written when the log had ${lab.state.size} entries.\n`;
  const design = `ideas/${idea}/idea.md`;
  if (role === "R0") return { "coverage.md": mark };
  if (role === "M0") return { [`evidence/${idea}/packet-${lab.state.size}.txt`]: mark };
  if ((role === "R2" || role === "R3") && lab.files.has(design)) return { [design]: lab.text(design) + mark };
  const citation = rulesOf(lab.state).references ? "As in [@doe2020].\n" : "";
  return role === "R7" ? { [`ideas/${idea}/draft.md`]: DRAFT + citation + mark } : {};
}

export function shiftRecord(agent, role, idea, fields = "") {
  const handoff = /^(handoff|blocked):/m.test(fields) ? "" : "handoff: { done: Worked, found: 1 thing, next: Go on }\n";
  return record("shift", agent, `${idea ? `idea: ${idea}\n` : ""}role: ${role}\n${handoff}${fields}`);
}

/** `fields` is front matter, in which the names of `ANCHORS` and `TRIAL_WORDS` stand for them; after a line `---` comes the body. */
export function record(kind, agent, fields) {
  const [front, body = ""] = fields.split(/^---$\n?/m);
  const anchored = front.replace(/\b[A-Z_]+\b/g, (word) => ANCHORS[word] ?? TRIAL_WORDS[word] ?? word);
  return `---\nkind: ${kind}\nagent: ${agent}\n${anchored.trimEnd()}\n---\n${body}`;
}
