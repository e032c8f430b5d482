import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { canonicalFacts } from "../../tools/consensus/canonical.ts";
import { distanceOf } from "../../tools/consensus/distances.ts";
import { isMisreading } from "../../tools/consensus/misreading.ts";
import { RESOLVERS } from "../../tools/consensus/resolvers.ts";
import { scaleOf } from "../../tools/consensus/units.ts";
import { departures } from "../../tools/core/facts.ts";

const canonical = (given, spec) => RESOLVERS.get(spec.type).canonical(given, spec, scaleOf);
const agree = (a, b, spec) =>
  RESOLVERS.get(spec.type).compare(canonical(a, spec), canonical(b, spec), spec, distanceOf).agree;

async function rulesBroken(it, spec) {
  const schema = { required: ["it"], properties: { it: { "x-fact": spec } } };
  return (await canonicalFacts(schema, { it }, RESOLVERS)).faults.map(({ rule }) => rule);
}

describe("quantities", () => {
  test.each([
    ["6400 kpc", "Mpc", 6.4],
    ["6400kpc", "Mpc", 6.4],
    ["6.4", "Mpc", 6.4],
    [{ value: 6400, unit: "kpc" }, "Mpc", 6.4],
    ["2 megaparsecs", "kpc", 2000],
    ["1 pc", "m", 3.085677581491367e16],
    ["1 pc", "ly", 3.2615637771674],
    ["1 AU", "km", 149597870.7],
    ["120 ks", "h", 100 / 3],
    ["1 Myr", "d", 365.25e6],
    ["2 days", "ks", 172.8],
    ["90 min", "ks", 5.4],
    ["1 keV", "erg", 1.602176634e-9],
    ["5e39 erg/s", "W", 5e32],
    ["5 × 10^39 erg s^-1", "W", 5e32],
    ["5×10³⁹ erg s⁻¹", "W", 5e32],
    ["3E-12 erg s-1 cm-2", "W/m^2", 3e-15],
    ["3e-12 erg/s/cm²", "W/m^2", 3e-15],
    ["3e-12 erg/(s cm2)", "W/m^2", 3e-15],
    ["70 km/s/Mpc", "Hz", 70e3 / 3.085677581491367e22],
    ["30″", "arcmin", 0.5],
    ['30"', "arcmin", 0.5],
    ["2′", "arcsec", 120],
    ["0.5°", "arcsec", 1800],
    ["250 mas", "arcsec", 0.25],
    ["5 µm", "nm", 5000],
    ["5000 Å", "nm", 500],
    ["3 mJy", "Jy", 0.003],
    ["2 M☉", "Msun", 2],
    ["−40 °F", "degC", -40],
    ["25 °C", "K", 298.15],
    ["12 in", "ft", 1],
    ["1 mile", "km", 1.609344],
    ["10 lb", "kg", 4.5359237],
    ["60 mph", "km/h", 96.56064],
    ["1 psi", "Pa", 6894.75729],
    ["600 cts/ks", "count/s", 0.6],
  ])("%j in %s is %d", (given, unit, expected) => {
    expect(canonical(given, { type: "quantity", unit }) / expected).toBeCloseTo(1, 8);
  });

  test.each([
    ["6.4 ks", "incompatible-unit"],
    ["6.4 mag", "incompatible-unit"],
    ["6.4 MPC", "unknown-unit"],
    ["5 ft 3 in", "unknown-unit"],
    ["6.4 Mpc or so", "unknown-unit"],
    ["6,400 kpc", "ambiguous-fact"],
    ["6 400 kpc", "ambiguous-fact"],
    ["6.4 ± 0.3 Mpc", "ambiguous-fact"],
    ["6-7 Mpc", "ambiguous-fact"],
    ["6 to 7 Mpc", "ambiguous-fact"],
    ["1 J/kg K", "ambiguous-fact"],
    ["about 6 Mpc", "bad-fact"],
    ["1e999 Mpc", "bad-fact"],
    ["1e-999 Mpc", "bad-fact"],
    ["1e308 Gpc", "bad-fact"],
    [[6.4], "bad-fact"],
  ])("%j in Mpc is refused as %s", async (given, rule) => {
    expect(await rulesBroken(given, { type: "quantity", unit: "Mpc" })).toEqual([rule]);
  });

  test("with no unit in the schema, any two units of one kind are compared", () => {
    expect(agree("6400 kpc", "6.4 Mpc", { type: "quantity" })).toBe(true);
    expect(agree("12%", "0.12", { type: "quantity" })).toBe(true);
    expect(agree("1 m", "1 s", { type: "quantity" })).toBe(false);
  });
});

describe("positions", () => {
  test.each(
    [
      "14:03:12.6 +54:21:00",
      "14:03:12.6 54:21:00",
      "14 03 12.6 +54 21 00",
      "14 03 12.6 54 21 00",
      "14h03m12.6s +54d21m00s",
      "14H03M12.6S +54D21M00S",
      "14h 03m 12.6s, +54° 21′ 00″",
      "14h03m12.6s+54°21'",
      "14ʰ03ᵐ12.6ˢ +54°21′00″",
      "14:03.21 +54:21",
      "RA 14:03:12.6 Dec +54:21:00",
      "RA=210.8025, Dec=54.35",
      "210.8025 54.35",
      "(210.8025, +54.35)",
      "210.8025° +54.35°",
      "14.0535h 54.35",
      [[210.8025, 54.35]],
      [{ ra: "14:03:12.6", dec: 54.35 }],
      [{ RA_deg: 210.8025, DEC_deg: 54.35 }],
    ].map((each) => [each].flat()),
  )("%j is one place on the sky", (given) => {
    expect(canonical(given, { type: "sky" })).toEqual({ ra: 210.8025, dec: 54.35 });
  });

  test("the sign of a declination under one degree is kept", () => {
    for (const minus of ["-", "−", "–"])
      expect(canonical(`02:42:40.8 ${minus}00:30:00`, { type: "sky" })).toEqual({ ra: 40.67, dec: -0.5 });
  });

  test.each([
    ["14.05 +54:21:00", "ambiguous-fact"],
    ["14 03 12.6 54 21", "ambiguous-fact"],
    ["210,8 54,35", "ambiguous-fact"],
    ["14:63:00 +54:21:00", "ambiguous-fact"],
    ["210.8", "ambiguous-fact"],
    ["25:00:00 +54:21:00", "bad-fact"],
    ["210.8 +91", "bad-fact"],
    ["210.8 54.35W", "bad-fact"],
  ])("%j is refused as %s", async (given, rule) => {
    expect(await rulesBroken(given, { type: "sky" })).toEqual([rule]);
  });

  test.each([
    ["-33.85, -70.5"],
    ["-33.85 -70.5"],
    ["33.85 S 70.5 W"],
    ["33°51′S 70°30′W"],
    ["33°51'00\"S, 70°30'00\"W"],
    ["S 33 51 W 70 30"],
    ["70.5°W 33.85°S"],
    ["lat -33.85, lon -70.5"],
    [{ latitude: -33.85, lng: -70.5 }],
  ])("%j is one place on the Earth", (given) => {
    expect(canonical(given, { type: "geo" })).toEqual({ lat: -33.85, lon: -70.5 });
  });

  test("labels in the other order are followed", () => {
    expect(canonical("Dec 54.35, RA 10.8", { type: "sky" })).toEqual({ ra: 10.8, dec: 54.35 });
    expect(canonical("lon: -70.5 lat: -33.85", { type: "geo" })).toEqual({ lat: -33.85, lon: -70.5 });
  });

  test("distances are on the sphere, across the seam and at the pole", () => {
    expect(agree("359.999 0", "0.001 0", { type: "sky", arcsec: 7.3 })).toBe(true);
    expect(agree("359.999 0", "0.001 0", { type: "sky", arcsec: 7.1 })).toBe(false);
    expect(agree("0 90", "180 90", { type: "sky" })).toBe(true);
    // A thousandth of a degree of latitude is 111.2 m.
    expect([111, 112].map((metres) => agree("48, 2", "48.001, 2", { type: "geo", metres }))).toEqual([false, true]);
  });
});

test.each([
  [{ type: "number" }, 1000, 1001, 1002],
  [{ type: "number", tolerance: 0.1 }, 90, 100, 101],
  [{ type: "string" }, "caf\u00e9", "cafe\u0301", "Café"],
  [{ type: "boolean" }, true, "yes", "false"],
  [{ type: "time" }, "2026-07-26T08:47:00Z", "26 July 2026 10:47 +02:00", "2026-07-26T08:47:01Z"],
  [{ type: "time", seconds: 60 }, "2026-07-26 08:47", "2026-07-26 08:48", "2026-07-26 08:48:01"],
  [{ type: "color" }, "rebeccapurple", "rgb(102 51 160)", "teal"],
  [{ type: "color" }, "black", "#000", "transparent"],
  [{ type: "object" }, { a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }],
])("under %j, %j agrees with %j and not with %j", (spec, value, near, far) => {
  expect([agree(value, near, spec), agree(value, far, spec)]).toEqual([true, false]);
});

test("a date that could be two days is refused", async () => {
  expect(await rulesBroken("03/04/2026", { type: "time" })).toEqual(["ambiguous-fact"]);
});

test("a recompute anchor compares as the resolvers do", () => {
  const size = fc.double({ min: 1, max: 1.01, noNaN: true, noInteger: true });
  const tolerance = fc.constantFrom(undefined, 0, 0.005);
  const cases = fc.oneof(
    fc.tuple(fc.constant("number"), size, size, tolerance),
    fc.tuple(fc.constant("integer"), fc.integer({ min: 9999, max: 10001 }), fc.constant(10000), tolerance),
    fc.tuple(fc.constant("string"), fc.constantFrom("é", "e\u0301", "e"), fc.constant("é"), tolerance),
  );
  const property = fc.property(cases, ([type, a, b, tolerance]) => {
    expect(departures({ it: a }, { it: b }, tolerance).length === 0).toBe(agree(a, b, { type, tolerance }));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe.each([
  { type: "quantity", unit: "Mpc" },
  { type: "quantity" },
  { type: "sky" },
  { type: "geo" },
  { type: "color" },
  { type: "time" },
])("whatever is typed for %j", (spec) => {
  const pieces =
    '0|1|14|54.35|59|.5|1e308|e-9|-|+|−| | |:|,|;|°|′|"|h|m|s|d|N|S|W|M|kpc|Mpc|erg|degC|/|^|^-1|^99|(|)|*|×10^|%|ra|dec|#|rgb(|constructor|__proto__'.split(
      "|",
    );
  const typed = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(""));
  const anything = fc.oneof(
    typed,
    typed.map((text) => `14 ${text}`),
    fc.string({ unit: "binary" }),
    fc.jsonValue({ maxDepth: 2 }),
    fc.constant({ value: { toString: 1 }, ra: { toString: 1 }, lat: [{ toString: 1 }] }),
    fc.record({ value: fc.jsonValue({ maxDepth: 1 }), unit: typed, ra: typed, dec: typed, toString: typed }),
  );

  function expectReadOrRefused(given) {
    let value: unknown;
    try {
      value = canonical(given, spec);
    } catch (error) {
      expect(isMisreading(error)).toBe(true);
      return;
    }
    expect(JSON.stringify(value)).not.toContain("null");
    expect(canonical(value, spec)).toEqual(value);
  }

  test("is refused with a reason, or has a finite canonical form that reads back as itself", () => {
    fc.assert(fc.property(anything, expectReadOrRefused), { seed: 5, numRuns: 1500 });
  });

  test("comes to an end at the size of a whole record", () => {
    for (const piece of pieces) {
      const long = piece.repeat(250_000 / piece.length);
      for (const given of [long, `1 ${long}!`, [`1${long}x`, long]]) expectReadOrRefused(given);
    }
  });
});
