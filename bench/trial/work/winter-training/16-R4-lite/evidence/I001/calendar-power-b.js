// calendar-power, written from the frozen how.
const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).map(l => l.split(","));
const head = rows.shift();
const [iDate, iInd, iU] = ["date", "industry", "unemployed"].map(c => head.indexOf(c));
const U = {};
for (const r of rows) if (r[iInd] === "Construction") U[r[iDate]] = Number(r[iU]);
const F = y => U[y + "-02-01"], A = y => U[y + "-08-01"];
let logs = 0, excess = 0;
for (let y = 2005; y <= 2009; y++) {
  const B = Math.sqrt(A(y - 1) * A(y));
  logs += Math.log(F(y) / B);
  excess += F(y) - B;
}
const G = Math.exp(logs / 5), X = excess / 5, a = 0.15, n = 3500 / 1.2;
const windows = [];
for (let y = 2000; y <= 2009; y++) {
  const M = (F(y) + F(y + 1)) / 2;
  const k1 = G <= 1.000001 ? 0 : (M / A(y) - 1) / (G - 1);
  const k2 = X <= 0.000001 ? 0 : (M - A(y)) / X;
  const d = Math.min(0.85, Math.max(0, 0.05 * Math.min(k1, k2)));
  const f = a + d, p = (a + f) / 2;
  const z = (d * Math.sqrt(n) - 1.96 * Math.sqrt(2 * p * (1 - p))) / Math.sqrt(a * (1 - a) + f * (1 - f));
  windows.push({ y, k1, k2, d, z });
}
console.log(JSON.stringify({ z: Math.min(...windows.map(w => w.z)), G, X, windows }));
