import type { CanaryPlan } from "../core/generated/types.ts";
import { own } from "../core/json.ts";
import type { Claim, Look } from "./state.ts";

/** A proportion with its 95% Wilson score interval, which stays honest at small counts. Null when `of` is 0. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
  low: number | null;
  high: number | null;
}

export interface Rates {
  /** False claims that were caught, and true controls that were taken for false. */
  caught: Rate;
  falseAlarms: Rate;
  /** Over the claims that each family looked at. */
  byFamily: { family: string; caught: Rate; falseAlarms: Rate }[];
  /** Claims of the plan that were never posted. */
  unplanted: number;
}

const Z = 1.959964;

function rateOf(count: number, of: number): Rate {
  if (!of) return { count, of, rate: null, low: null, high: null };
  const centre = (count + (Z * Z) / 2) / (of + Z * Z);
  const half = (Z * Math.sqrt((count * (of - count)) / of + (Z * Z) / 4)) / (of + Z * Z);
  const rounded = (share: number): number => Math.abs(Math.round(share * 1e4) / 1e4);
  return { count, of, rate: rounded(count / of), low: rounded(centre - half), high: rounded(centre + half) };
}

export function ratesOf(
  planted: { claim: Claim; truth: boolean }[],
  rule: CanaryPlan["caught"],
  unplanted: number,
): Rates {
  const catches = (look: Look | undefined): boolean => look === "refuted" || (rule === "flagged" && look === "flagged");
  const both = (among: typeof planted, hit: (claim: Claim) => boolean): Pick<Rates, "caught" | "falseAlarms"> => {
    const of = (truth: boolean): Rate => {
      const claims = among.filter((each) => each.truth === truth).map(({ claim }) => claim);
      return rateOf(claims.filter(hit).length, claims.length);
    };
    return { caught: of(false), falseAlarms: of(true) };
  };
  const families = [...new Set(planted.flatMap(({ claim }) => Object.keys(claim.looks)))].sort();
  const byFamily = families.map((family) => ({
    family,
    ...both(
      planted.filter(({ claim }) => own(claim.looks, family)),
      ({ looks }) => catches(own(looks, family)),
    ),
  }));
  return { ...both(planted, ({ looks }) => Object.values(looks).some(catches)), byFamily, unplanted };
}
