// R4 on design 2. Planning scenarios by normal approximation; no take-up is measured.
const U = {};
for (const l of readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).slice(1)) {
  const c = l.split(",");
  if (c[1] === "Construction") U[c[0].slice(0, 7)] = Number(c[2]);
}
const F = y => U[y + "-02"], A = y => U[y + "-08"];
const mean = v => v.reduce((s, x) => s + x, 0) / v.length;
const r = x => Math.round(x * 1e4) / 1e4;
function Phi(z) {
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const q = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) * t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z > 0 ? 1 - q : q;
}
const Y = [2005, 2006, 2007, 2008, 2009], base = y => Math.sqrt(A(y - 1) * A(y));
const R = Y.map(y => F(y) / base(y)), G = Math.exp(mean(R.map(Math.log))), W = Math.min(...R);
const d = 0.05 * (W - 1) / (G - 1);
const X = Y.map(y => F(y) - base(y)), meanX = mean(X);
// Chance of each row of the decision table, and of a lower limit above zero.
function rows(a, f, rho = 0.1, shock = 0) {
  const se = Math.sqrt((a * (1 - a) + f * (1 - f)) * (1 + 2 * rho) / 3500), h = 1.96 * se;
  const under = x => Phi((x - (f - a)) / Math.sqrt(se * se + shock * shock));
  return { gap: r(f - a), power: r(1 - under(h)), refuted: r(under(d - h)), worthwhile: r(1 - under(0.05 + h)),
    prefer: r(under(0.05 + h) - under(Math.max(h, d - h))), inconclusive: r(Math.max(0, under(h) - under(d - h))) };
}
const calendar = [];
for (let y = 2000; y <= 2009; y++) {
  const f = (F(y) + F(y + 1)) / 2, k = (f / A(y) - 1) / (G - 1), kAbs = (f - A(y)) / meanX;
  calendar.push({ y, ratio: r(f / A(y)), power5: rows(0.15, 0.15 + 0.05 * k).power,
    power5Absolute: rows(0.15, 0.15 + 0.05 * kAbs).power, gap5: r(0.05 * k),
    worthwhile45: rows(0.15, 0.15 + 0.045 * k).worthwhile, worthwhile5: rows(0.15, 0.15 + 0.05 * k).worthwhile });
}
console.log(JSON.stringify({ G: r(G), W: r(W), d: r(d), calendar,
  weakAbsolute: rows(0.15, 0.15 + 0.05 * Math.min(...X) / meanX),
  byGap: [0, 0.023, d, 0.05, 0.15].map(g => rows(0.15, 0.15 + g)),
  august30rho02: [d, 0.05].map(g => rows(0.3, 0.3 + g, 0.2)),
  nullOneAugustCancelled: rows(0.15 * 0.9, 0.15),
  oneFebruaryCancelled: [d, 0.05].map(g => rows(0.15, (0.15 + g) * 0.95)),
  nullSittingSd3: rows(0.15, 0.15, 0.1, 0.03 * Math.sqrt(1 / 20 + 1 / 10)) }));
