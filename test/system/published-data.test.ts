import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { colourDifference } from "../../tools/consensus/distances.ts";
import { constrainerFor, signal } from "../consensus/signals.ts";
import { describeWithSharedData, sharedData } from "../support/shared-data.ts";

const tableIn = (path, delimiter = ",") => parse(readFileSync(sharedData(path)), { columns: true, delimiter });

describeWithSharedData("published data", () => {
  test("all 34 of Sharma, Wu and Dalal's CIEDE2000 pairs match to four decimals, both ways round", () => {
    const pairs = tableIn("vectors/ciede2000/pairs.csv");
    expect(pairs).toHaveLength(34);
    for (const pair of pairs) {
      const [one, other] = [1, 2].map((n) => ({
        mode: "lab65",
        l: Number(pair[`L${n}`]),
        a: Number(pair[`a${n}`]),
        b: Number(pair[`b${n}`]),
      }));
      const both = [colourDifference(one, other), colourDifference(other, one)].map((each) => each.toFixed(4));
      expect(both, `pair ${pair.pair}`).toEqual([pair.dE00, pair.dE00]);
    }
  });

  test.each([10, 60, 300])(
    "XMM pointings and OpenNGC galaxies merge when they are within %d arcsec",
    async (arcsec) => {
      const [CATALOGUE, POINTINGS] = ["openngc_nearby_galaxies.csv", "xmm_observations.csv"];
      const constrainer = await constrainerFor({ type: "sky", arcsec });
      for (const name of [CATALOGUE, POINTINGS])
        constrainer.addEvidence(`evidence/${name}`, readFileSync(sharedData(`astronomy/${name}`)));
      const galaxies = tableIn(`astronomy/${CATALOGUE}`, ";");
      const row = (name, index) => [{ kind: "row", id: `evidence/${name}`, locator: { index: index + 2 } }];
      const results = { merged: 0, escalated: 0 };

      for (const [index, pointing] of tableIn(`astronomy/${POINTINGS}`).entries()) {
        const place = galaxies.findIndex(({ Name }) => Name === pointing.nearest_galaxy);
        const { RA, Dec } = galaxies[place];
        const subject = `${index} ${pointing.obsid}`;
        await constrainer.ingest(signal("ada/claude", `${RA} ${Dec}`, { subject, evidence: row(CATALOGUE, place) }));
        const { decision } = await constrainer.ingest(
          signal("bo/codex", `${pointing.ra_deg}, ${pointing.dec_deg}`, { subject, evidence: row(POINTINGS, index) }),
        );
        const angle = arcsecByChord([15 * degrees(RA), degrees(Dec)], [pointing.ra_deg, pointing.dec_deg]);
        expect(decision.audit.resolutions[0].comparisons[0].gap.distance).toBeCloseTo(angle, 4);
        expect([decision.result, decision.conflicts.length]).toEqual(
          angle <= arcsec ? ["merged", 0] : ["escalated", 1],
        );
        results[decision.result] += 1;
      }
      expect(Math.min(results.merged, results.escalated)).toBeGreaterThan(10);
    },
  );
});

function degrees(sexagesimal) {
  const [whole, minutes, seconds] = sexagesimal.split(":").map((part) => Math.abs(part));
  return (sexagesimal.startsWith("-") ? -1 : 1) * (whole + minutes / 60 + seconds / 3600);
}

/** From the chord between two unit vectors, where the product uses Vincenty's formula. */
function arcsecByChord(...points) {
  const [a, b] = points
    .map((point) => point.map((angle) => (angle * Math.PI) / 180))
    .map(([ra, dec]) => [Math.cos(dec) * Math.cos(ra), Math.cos(dec) * Math.sin(ra), Math.sin(dec)]);
  return (2 * Math.asin(Math.hypot(...a.map((part, axis) => part - b[axis])) / 2) * 180 * 3600) / Math.PI;
}
