// What an attempt's engine said of it, priced. A worker can write to its report, so nothing in one is taken unchecked.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Engine } from "../core/generated/types.ts";
import { sum } from "../core/sum.ts";
import { shortened } from "../core/wording.ts";
import { type Attempt, FAILURE_KINDS, type Usage } from "../core/work.ts";
import { reportOfPreset } from "./preset-reports.ts";
import { dollarsFor } from "./prices.ts";
import type { EngineReport } from "./report.ts";
import { OUTPUT_FILE, REPORT_FILE, readJson } from "./watch.ts";

/** What a report adds to an attempt. */
export type Reported = Pick<Attempt, "usage" | "failure" | "cutOff">;

const LARGEST_REPORT = 2 ** 20;
const LONGEST_WAIT = 366 * 24 * 3600;

const count = z.int().min(0);
const dollars = z.number().min(0).max(1e9);
const estimated = z
  .boolean()
  .transform((is) => is || undefined)
  .optional();
const failure = z.object({
  kind: z.enum(FAILURE_KINDS),
  seconds: z.number().min(0).max(LONGEST_WAIT).optional().catch(undefined),
});
const tokens = z.object({
  model: z.string().optional(),
  inputTokens: count,
  cacheReadTokens: count.optional(),
  cacheWriteTokens: count.optional(),
  outputTokens: count,
});

/** A part that is malformed is unknown, and the other parts still count. */
const orUnknown = <T extends z.ZodType>(part: T): z.ZodCatch<z.ZodOptional<T>> => part.optional().catch(undefined);

const ENGINE_REPORT = z
  .object({
    tokens: orUnknown(z.array(tokens)),
    dollars: orUnknown(dollars),
    estimated: orUnknown(estimated),
    failure: orUnknown(failure.extend({ message: z.string().optional() })),
    cutOff: orUnknown(z.literal("money")),
  })
  .catch({});

const REPORTED = z.object({
  usage: orUnknown(z.object({ inputTokens: count, outputTokens: count, dollars: dollars.nullable(), estimated })),
  failure: orUnknown(failure),
  cutOff: orUnknown(z.enum(["time", "money"])),
});

/** `folder` is the attempt's. `said` is the provider's own message, which is for the owner and not for the log. */
export async function readReport(folder: string, engine: Engine | undefined): Promise<Reported & { said?: string }> {
  const report: EngineReport = ENGINE_REPORT.parse(writtenReport(folder, engine));
  const said = report.failure?.message && shortened(report.failure.message, 300);
  return { ...reportedIn({ ...report, usage: await usageOf(report, engine) }), ...(said && { said }) };
}

/** The sound parts of what is claimed of an attempt, with no key left undefined. */
export function reportedIn(claimed: object): Reported {
  return JSON.parse(JSON.stringify(REPORTED.parse(claimed)));
}

function writtenReport(folder: string, engine: Engine | undefined): unknown {
  const file = join(folder, engine?.preset ? OUTPUT_FILE : REPORT_FILE);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  if (engine?.preset) return reportOfPreset(engine.preset, readFileSync(file, "utf8"));
  return stats.size <= LARGEST_REPORT ? readJson(file) : undefined;
}

async function usageOf(report: EngineReport, engine: Engine | undefined): Promise<Usage | undefined> {
  if (!report.tokens && report.dollars === undefined) return undefined;
  const { tokens = [] } = report;
  const priced = async (): Promise<number | null> =>
    tokens.length === 0 ? 0 : engine ? dollarsFor(engine, tokens) : null;
  // An owner's `price` is what they pay, which a CLI's own reckoning does not know.
  const isOwnersPrice = engine?.preset && engine.price && report.tokens;
  return {
    inputTokens: sum(tokens.map(({ inputTokens }) => inputTokens)),
    outputTokens: sum(tokens.map(({ outputTokens }) => outputTokens)),
    dollars: report.dollars === undefined || isOwnersPrice ? await priced() : report.dollars,
    estimated: isOwnersPrice
      ? undefined
      : (report.estimated ?? (engine?.preset && tokens.length > 0 ? true : undefined)),
  };
}
