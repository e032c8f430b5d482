// Figure: chance of each verdict, by normal approximation. Take-up is assumed; the data set only d.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  if (c[1] === "Construction") U[c[0].slice(0, 7)] = Number(c[2]);
}
const R = [2005, 2006, 2007, 2008, 2009].map(y => U[y + "-02"] / Math.sqrt(U[y - 1 + "-08"] * U[y + "-08"]));
const G = Math.pow(R.reduce((p, r) => p * r, 1), 1 / R.length), d = 0.05 * (Math.min(...R) - 1) / (G - 1);
function Phi(z) { // Abramowitz and Stegun 26.2.17
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
}
const rows = [];
for (let i = 0; i <= 100; i++) {
  const a = 0.15, g = i / 1000, f = a + g;
  const se = Math.sqrt((a * (1 - a) + f * (1 - f)) * 1.2 / 3500), h = 1.96 * se, under = x => Phi((x - g) / se);
  const p = { "Refuted": under(d - h), "Worthwhile": 1 - under(0.05 + h),
    "Prefer February": under(0.05 + h) - under(Math.max(h, d - h)), "Inconclusive": Math.max(0, under(h) - under(d - h)) };
  for (const verdict in p) rows.push({ gap: i / 10, verdict, chance: Math.round(p[verdict] * 1e4) / 1e4 });
}
console.log(JSON.stringify({ rows }));
