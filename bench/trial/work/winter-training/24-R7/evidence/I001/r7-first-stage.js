// Scenarios for the first stage's survey. The data set only G and W; every rate is assumed.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  if (c[1] === "Construction") U[c[0].slice(0, 7)] = Number(c[2]);
}
const R = [2005, 2006, 2007, 2008, 2009].map(y => U[y + "-02"] / Math.sqrt(U[y - 1 + "-08"] * U[y + "-08"]));
const G = Math.pow(R.reduce((p, r) => p * r, 1), 1 / R.length), W = Math.min(...R);
function Phi(z) { // Abramowitz and Stegun 26.2.17
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
}
const k = 0.05 / (G - 1), uNeeded = tU => k / (tU - 0.15 + k);
// Two independent samples of 1,000, with variance inflated 1.2 times. Bands at 5 and 12 points.
function survey(u, r) {
  const f = u * r, rise = f - u, se = Math.sqrt(1.2 * (u * (1 - u) + f * (1 - f)) / 1000);
  const low = Phi((0.05 - rise) / se), high = 1 - Phi((0.12 - rise) / se);
  return { rise, halfWidth: 1.96 * se, low, middle: 1 - low - high, high, gapIfHalfAttend: rise * 0.35 / (1 - u) };
}
console.log(JSON.stringify({
  needed: [1, 0.5, 0.3].map(tU => ({ tU, u: uNeeded(tU), rise: uNeeded(tU) * (G - 1) })),
  guess: survey(0.08, G), justWorthwhile: survey(uNeeded(0.5), G), justWorthwhileWeak: survey(uNeeded(0.5), W)
}, (_, x) => typeof x === "number" ? +x.toFixed(4) : x));
