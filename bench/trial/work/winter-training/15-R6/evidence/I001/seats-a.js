// Demand at one February sitting, by normal approximation. Take-up is assumed.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  if (c[1] === "Construction") U[c[0].slice(0, 7)] = Number(c[2]);
}
const F = y => U[y + "-02"], A = y => U[y + "-08"], B = y => Math.sqrt(A(y - 1) * A(y));
const mean = v => v.reduce((s, x) => s + x, 0) / v.length;
const years = (a, b) => Array.from({ length: b - a + 1 }, (_, i) => a + i);
const clamp = (x, lo, hi) => Math.min(hi, Math.max(lo, x));
const G = Math.exp(mean(years(2005, 2009).map(y => Math.log(F(y) / B(y)))));
function Phi(z) {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
}
const S = Math.max(...years(2001, 2009).map(y => F(y) / B(y)));
const rate = gap => G <= 1 ? 1 : clamp(0.15 + gap * (S - 1) / (G - 1), 0, 1);
const sd = f => Math.sqrt(1.2 * 175 * f * (1 - f)), upper = f => 175 * f + 1.96 * sd(f);
const over = f => 1 - Phi((53.5 - 175 * f) / sd(f)), f = rate(0.05);
console.log(JSON.stringify({ seats: upper(f), strongestRatio: S, takeUp: f, overflowChance: over(f),
  anyOf20Overflows: 1 - (1 - over(f)) ** 20,
  ownerGap: { overflowChanceOrdinary: over(0.3), seatsOrdinary: upper(0.3), overflowChanceStrongest: over(rate(0.15)), seatsStrongest: upper(rate(0.15)) } }));
