import Fraction from "fraction.js";

/** Shares are exact fractions in lowest terms, such as `3/10`. */
export interface Tally {
  families: { family: string; yes: number; no: number; share: string }[];
  /** The share that voted yes. A poll is carried when this is more than half. */
  yes: string;
  carried: boolean;
}

/**
 * A family's share is in proportion to its ballots, but at most the cap. The excess goes to the families under the
 * cap, in proportion, until none is over; if all reach it, the rest goes to nobody.
 */
export function tallyOf(votes: { family: string; vote: "yes" | "no" }[], capPercent: number): Tally {
  const count = (family: string, vote: string): number =>
    votes.filter((each) => each.family === family && each.vote === vote).length;
  const families = [...new Set(votes.map(({ family }) => family))]
    .sort()
    .map((family) => ({ family, yes: count(family, "yes"), no: count(family, "no") }));
  const shares = new Map<string, Fraction>();
  let [ballotsLeft, shareLeft] = [votes.length, new Fraction(1)];
  // Largest first: once a family is under the cap, so are all the rest, and they share what is left in proportion.
  for (const { family, yes, no } of families.toSorted((a, b) => b.yes + b.no - a.yes - a.no)) {
    const due = shareLeft.mul(yes + no).div(ballotsLeft);
    const cap = new Fraction(capPercent, 100);
    const share = due.gt(cap) ? cap : due;
    shares.set(family, share);
    [ballotsLeft, shareLeft] = [ballotsLeft - yes - no, shareLeft.sub(share)];
  }
  const shareOf = (family: string): Fraction => shares.get(family) ?? new Fraction(0);
  const inFavour = families.reduce(
    (sum, { family, yes, no }) =>
      sum.add(
        shareOf(family)
          .mul(yes)
          .div(yes + no),
      ),
    new Fraction(0),
  );
  return {
    families: families.map((each) => ({ ...each, share: shareOf(each.family).toFraction() })),
    yes: inFavour.toFraction(),
    carried: inFavour.mul(2).gt(1),
  };
}
