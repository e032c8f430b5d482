// Every version of the rules. A released set never changes: a ledger's audit decides each transaction again by the set
// that it names. A rule asks for a named difference, such as `rulesOf(state).messages`, and never compares numbers.
import { DEFAULT_POLICY } from "./generated/default-policy.ts";
import type { Policy } from "./generated/types.ts";
import { isObject, type JsonObject } from "./json.ts";

export interface RuleSet {
  number: number;
  /** How effects give their reasons: as the English of rules-1-sentences.ts, or as a code with arguments. */
  messages: "sentences" | "codes";
  /** Which functions of ledger/measures.ts turn bodies, drafts and facts into what the rules read. */
  measures: "first" | "second";
  /**
   * Gates rest on frozen tests, with sourced data, controls and second results. With that come sources, R4-lite, the
   * anchors `test` and `missed`, required rows and `minds`. Without it, a gate moves on any anchor that replays.
   */
  tests: boolean;
  /** A FATAL or REFRAME with no anchor stays in view, and such a FATAL or a low score holds a finished draft back. */
  doubts: boolean;
  /** The ledger has a library, a draft must cite works that are in it, and a gate may rest on a search. */
  references: boolean;
  /** A shift may bring figures, whose code is replayed and whose rows are filed. */
  figures: boolean;
  /** R7 answers each of the owners' requests by name. Without it, any new draft answers them all. */
  namedAnswers: boolean;
  /** An owner can set the log's time back. */
  clockResets: boolean;
  /** A link from one imported idea to another is filed with that idea's path, in place of its name in the inbox. */
  importedLinks: boolean;
  /** What a setting is when ledger.yaml leaves it out. Settings that came later take the default of their schema. */
  defaults: JsonObject;
}

export const FIRST_RULES: RuleSet = {
  number: 1,
  messages: "sentences",
  measures: "first",
  tests: false,
  doubts: false,
  references: false,
  figures: false,
  namedAnswers: false,
  clockResets: false,
  importedLinks: false,
  defaults: {
    branch: "main",
    membership: "closed",
    gates: [
      { name: "novelty" },
      { name: "soundness" },
      { name: "testability" },
      { name: "feasibility", afterPromotion: true },
    ],
    sections: ["Summary", "Motivation", "Method", "Feasibility", "References"],
    roles: {},
    conveyor: { seedCap: 50, repairs: 2, dryRounds: 2, pauses: 3, idleRulings: 6, answeredPanels: 2, restHours: 24 },
    engines: [],
    planning: {
      shares: { evidence: 55, production: 25, adversarial: 20 },
      window: 40,
      heavy: 0,
      deadlineDays: 14,
      portfolioPerDay: 4,
    },
    running: {
      k: { start: 3, min: 1, max: 12 },
      minutes: 90,
      fastFailSeconds: 300,
      engineRestHours: 4,
      attempts: 3,
      cellRestHours: 24,
    },
    limits: {
      recordKiB: 256,
      depth: 32,
      evidenceMiB: 25,
      submissionMiB: 100,
      files: 200,
      anchors: 100,
      snapshotMiB: 5,
      fetchSeconds: 30,
      inputMiB: 4096,
      downloadSeconds: 3600,
    },
    sandbox: { seconds: 10, memoryMiB: 256, outputKiB: 1024, processes: 64 },
    allowedHosts: [
      "arxiv.org",
      "doi.org",
      "zenodo.org",
      "adsabs.harvard.edu",
      "ncbi.nlm.nih.gov",
      "oeis.org",
      "github.com",
      "wikipedia.org",
    ],
    referee: {
      postsPerTurn: 3,
      recentPosts: 20,
      digestAfter: 10,
      wakeAfter: 5,
      rotationHours: 24,
      baseHours: 72,
      margin: 2,
      secondLookHours: 72,
      reward: 5,
      quorum: 3,
      pollHours: 72,
      activeDays: 30,
      capPercent: 30,
    },
    runtimes: [{ name: "python", command: ["python3"], extensions: ["py"] }],
    export: {},
    consensus: {
      families: 2,
      agreement: "majority",
      minScore: 1,
      minSources: 2,
      floor: 0,
      floors: {},
      budget: 5,
      calibratedAfter: 30,
      mappings: [],
      stores: {},
      embedders: [],
      similarity: 0.85,
    },
  },
};

const SECOND_RULES: RuleSet = {
  number: 2,
  messages: "codes",
  measures: "second",
  tests: true,
  doubts: true,
  references: true,
  figures: true,
  namedAnswers: true,
  clockResets: true,
  importedLinks: true,
  defaults: filledFrom(
    {
      conveyor: { minScore: 5, minds: "family", approve: false },
      sandbox: { seconds: 60 },
      catalogues: [{ name: "crossref" }, { name: "arxiv" }, { name: "datacite" }],
    },
    FIRST_RULES.defaults,
  ) as JsonObject,
};

const RULE_SETS = [FIRST_RULES, SECOND_RULES];

export const NEWEST_RULES = RULE_SETS.at(-1) as RuleSet;

export function findRuleSet(number: unknown): RuleSet | undefined {
  return RULE_SETS.find((rules) => rules.number === number);
}

export function ruleSet(number: number): RuleSet {
  const rules = findRuleSet(number);
  if (!rules) throw new Error(`this release has no rules ${number}`);
  return rules;
}

/** The sets to which a ledger on this one can be upgraded. */
export function laterRules(rules: RuleSet): RuleSet[] {
  return RULE_SETS.slice(RULE_SETS.indexOf(rules) + 1);
}

/** A policy with every setting that it leaves out filled in. */
export function withDefaults(policy: object, rules: RuleSet): Policy {
  return filledFrom(filledFrom(policy, rules.defaults), DEFAULT_POLICY) as Policy;
}

export function filledFrom(given: unknown, defaults: unknown): unknown {
  if (!isObject(given) || !isObject(defaults)) return given ?? structuredClone(defaults);
  const filled = Object.entries(defaults).map(([key, value]) => [key, filledFrom(given[key], value)]);
  return { ...given, ...Object.fromEntries(filled) };
}
