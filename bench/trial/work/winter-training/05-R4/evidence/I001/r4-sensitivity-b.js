const rows = readInput("evidence/I001/industries.csv").trim().split(/\r?\n/).map(l => l.split(","));
const [cd, ci, cu] = ["date", "industry", "unemployed"].map(c => rows[0].indexOf(c));
const table = {};
for (const r of rows.slice(1)) table[r[ci] + "|" + r[cd]] = Number(r[cu]);
const U = (y, m, ind = "Construction") => table[ind + "|" + y + "-" + String(m).padStart(2, "0") + "-01"];
const years = [2005, 2006, 2007, 2008, 2009];
const R = (y, ind) => U(y, 2, ind) / Math.sqrt(U(y - 1, 8, ind) * U(y, 8, ind));
const G = (ind, ys = years) => Math.exp(ys.reduce((s, y) => s + Math.log(R(y, ind)), 0) / ys.length);
// Scenarios only. The halved rise is an assumption, not a measurement.
const gm = v => Math.exp(v.reduce((s, x) => s + Math.log(x), 0) / v.length);
const plan = g => {
  const a = 0.15, f = Math.min(0.30, a * g), p = (a + f) / 2;
  const s0 = 1.96 * Math.sqrt(2 * p * (1 - p)), s1 = Math.sqrt(a * (1 - a) + f * (1 - f));
  return { g, z: ((f - a) * Math.sqrt(200) - s0) / s1, perArm: Math.ceil(((s0 + 0.8416 * s1) / (f - a)) ** 2) };
};
console.log(JSON.stringify({
  without2005: plan(G("Construction", years.slice(1))),
  halfRise: plan(1 + (G() - 1) / 2),
  worstWinter: plan(Math.min(...years.map(y => R(y)))),
  nextAugust: plan(gm(years.map(y => U(y, 2) / U(y, 8)))),
  previousAugust: plan(gm(years.map(y => U(y, 2) / U(y - 1, 8)))),
  pairs: years.slice(1).map(y => plan(gm([R(y - 1), R(y)])).z),
}));
