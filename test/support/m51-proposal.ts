// A scripted R7's work on the Swift light curve of M51 ULX-7: a draft, its two figures, and the owner's library.
export const CURVE = "evidence/M51_ULX7_lightcurve.qdp";

/** Real works, with their author lists cut short. */
export const BIB = String.raw`@article{scargle1982, author = {Scargle, J. D.}, year = 1982, journal = {\apj}, volume = 263, pages = {835-853},
  title = {Studies in astronomical time series analysis. II. Statistical aspects of spectral analysis of unevenly spaced data},
  doi = {10.1086/160554}}
@article{2020ApJ...895...60R, author = {{Rodr{\'i}guez Castillo}, G. A. and Israel, G. L. and Belfiore, A.}, year = 2020,
  title = {Discovery of a 2.8 s pulsar in a 2 day orbit high-mass X-ray binary powering the ultraluminous X-ray source {ULX-7} in {M51}},
  journal = {\apj}, volume = 895, pages = 60}
@article{bachetti2014, author = {Bachetti, M. and Harrison, F. A. and Walton, D. J.}, year = 2014, journal = {Nature},
  title = {An ultraluminous X-ray source powered by an accreting neutron star}, volume = 514, pages = {202-204},
  doi = {10.1038/nature13791}}
`;

const POINTS = String.raw`const points = readInput("${CURVE}").split("\n").filter((line) => /^\d/.test(line))
  .map((line) => line.split(/\s+/).map(Number)).map((row) => ({ day: row[0] / 86400, rate: row[3], up: row[4], down: row[5] }));
const mean = points.reduce((sum, { rate }) => sum + rate, 0) / points.length;
const variance = points.reduce((sum, { rate }) => sum + (rate - mean) ** 2, 0) / points.length;
function fit(period) {
  let cc = 0, ss = 0, cs = 0, yc = 0, ys = 0;
  for (const { day, rate } of points) {
    const c = Math.cos((2 * Math.PI * day) / period), s = Math.sin((2 * Math.PI * day) / period);
    cc += c * c; ss += s * s; cs += c * s; yc += (rate - mean) * c; ys += (rate - mean) * s;
  }
  const a = (ss * yc - cs * ys) / (cc * ss - cs * cs), b = (cc * ys - cs * yc) / (cc * ss - cs * cs);
  return { period, a, b, power: (a * yc + b * ys) / (2 * variance) };
}
const scan = (shortest, longest, steps) =>
  Array.from({ length: steps }, (_, step) => fit(1 / (1 / longest + ((1 / shortest - 1 / longest) * step) / (steps - 1))));
`;

/** The periodogram's frequencies include those of the test, so that its peak is the one that the draft quotes. */
export const FIGURE_CODE = {
  "evidence/I001/periodogram.js": `${POINTS}console.log(JSON.stringify({ rows: scan(150 / 7, 150, 898) }));`,
  "evidence/I001/folded.js": `${POINTS}const { period, a, b } = scan(30, 50, 300).sort((one, other) => other.power - one.power)[0];
console.log(JSON.stringify({ rows: points.map(({ day, rate, up, down }) => {
  const phase = (day / period) % 1;
  const model = mean + a * Math.cos(2 * Math.PI * phase) + b * Math.sin(2 * Math.PI * phase);
  return { phase, rate, low: rate + down, high: rate + up, model };
}) }));`,
};

export const FIGURES = [
  {
    name: "periodogram",
    code: "evidence/I001/periodogram.js",
    inputs: [CURVE],
    plot: {
      ...{ mark: "line", x: "period", y: "power", xLog: true, xLabel: "Period (days)", yLabel: "Lomb-Scargle power" },
      referenceLines: [{ y: 15, label: "Threshold" }],
    },
  },
  {
    name: "folded",
    code: "evidence/I001/folded.js",
    inputs: [CURVE],
    plot: {
      ...{ mark: "points", x: "phase", y: "rate", low: "low", high: "high", curve: "model" },
      ...{ xLabel: "Phase", yLabel: "Swift XRT rate (counts s⁻¹)" },
    },
  },
];

export const DRAFT = String.raw`# A spectrum of M51 ULX-7 in the high state of its cycle

## Abstract

We ask for 50 ks with XMM-Newton on M51 ULX-7, in the high state of its cycle of {{period.days:2}} days. The pointing should give
{{counts.counts:2}} counts, which is enough for a spectrum. A script wrote this draft, as a test.

## Scientific justification

@bachetti2014 showed that a neutron star can power an ultraluminous X-ray source, and ULX-7 is one of the few that pulsate
[@2020ApJ...895...60R]. Its brightness also rises and falls over weeks. We measure that with the periodogram [@scargle1982]

$$
P(\omega) = \frac{1}{2\sigma^2} \left[ \frac{(\sum_j y_j \cos\omega t_j)^2}{\sum_j \cos^2\omega t_j} + \frac{(\sum_j y_j \sin\omega t_j)^2}{\sum_j \sin^2\omega t_j} \right],
$$ {#eq:power}

where $y_j$ is the rate less its mean, and $t_j$ is counted from Scargle's offset. In @fig:periodogram, @eq:power peaks at
$P = {{period.peak}}$.

![The periodogram of the Swift monitoring. Its peak is at {{period.days}} days.](figure:periodogram)

## Observing plan

Swift monitoring will trigger the pointing near the maximum of Fig. @fig:folded.
![The light curve, folded on the peak of @fig:periodogram, with the sinusoid that fits it best.](figure:folded)

## Technical feasibility

The source varies by more than a snapshot's error (@tbl:numbers), so the trigger can tell its states apart.

| Quantity | Value |
| --- | --: |
| Scatter over the mean error | {{contrast.ratio}} |
| Counts in the pn camera | {{counts.counts:2}} |

Table: What the request rests on. {#tbl:numbers}

## Previous observations

The longest pn exposure of M51 in our list of pointings is {{archive.longest}} ks.

## References
`;
