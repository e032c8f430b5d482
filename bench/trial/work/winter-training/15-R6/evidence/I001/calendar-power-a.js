// Power on the trial calendar. Only the unemployment counts are measured; take-up is assumed.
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
const X = mean(years(2005, 2009).map(y => F(y) - B(y)));
function Z(a, f, workers = 7000, rho = 0.1) {
  const p = (a + f) / 2, n = workers / 2 / (1 + 2 * rho);
  return ((f - a) * Math.sqrt(n) - 1.96 * Math.sqrt(2 * p * (1 - p))) / Math.sqrt(a * (1 - a) + f * (1 - f));
}
const windows = years(2000, 2009).map(y => {
  const M = (F(y) + F(y + 1)) / 2;
  const k1 = G <= 1.000001 ? 0 : (M / A(y) - 1) / (G - 1), k2 = X <= 0.000001 ? 0 : (M - A(y)) / X;
  const d = clamp(0.05 * Math.min(k1, k2), 0, 0.85);
  return { y, d, z: Z(0.15, 0.15 + d) };
});
const w = windows.reduce((m, x) => x.z < m.z ? x : m), f = 0.15 + w.d;
let need = 2;
while (need < 1e5 && Z(0.15, f, need) < 0.8416) need += 2;
// All but z are scenarios that decide nothing. One February sitting is a twentieth of its arm.
console.log(JSON.stringify({ z: w.z, power: Phi(w.z), worstAugust: w.y, gap: w.d,
  workersNeeded: need < 1e5 ? need : null,
  powerOneFebruaryCancelled: Phi(Z(0.15, 0.95 * f)),
  windowsUnder80OneFebruaryCancelled: windows.filter(x => Z(0.15, 0.95 * (0.15 + x.d)) < 0.8416).length,
  powerTenthLostInBothArms: Phi(Z(0.9 * 0.15, 0.9 * f)),
  powerWith6000: Phi(Z(0.15, f, 6000)), powerAugust20: Phi(Z(0.2, 0.2 + w.d)), powerCorrelation02: Phi(Z(0.15, f, 7000, 0.2)) }));
