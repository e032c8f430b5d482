// Exploration only. Data rows count from 0, header excluded, before dropping any.
// Explored: i % 8 < 4. Held back: i % 8 >= 4. Blocks, as the first rows hint at sexes in pairs.
const rows = readInput("evidence/I001/penguins.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const seen = rows.filter((r, i) => i % 8 < 4);
const D = seen.map(r => ({sp: r[0], isl: r[1], L: parseFloat(r[2]), D: parseFloat(r[3]), F: parseFloat(r[4]), M: parseFloat(r[5]), sex: r[6]})).filter(r => isFinite(r.L + r.D));
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0), rd = x => +x.toFixed(3);
const off = (v, q) => { const c = dot(v, q) / dot(q, q); return v.map((x, i) => x - c * q[i]); };
function fit(d, cov) { // OLS of depth on length and covariates; mm per 10 mm
  const Q = [];
  for (const f of [() => 1, ...cov]) Q.push(Q.reduce(off, d.map(f)));
  const x = Q.reduce(off, d.map(r => r.L)), y = Q.reduce(off, d.map(r => r.D)), e = off(y, x);
  return {n: d.length, slope: rd(10 * dot(x, y) / dot(x, x)), se: rd(10 * Math.sqrt(dot(e, e) / (d.length - Q.length - 1) / dot(x, x)))};
}
const sexed = r => r.sex === "MALE" || r.sex === "FEMALE", male = r => +(r.sex === "MALE");
const out = {rows: rows.length, explored: seen.length, unsexed: D.filter(r => !sexed(r)).map(r => r.sex), pooled: fit(D, [])};
for (const s of ["Adelie", "Chinstrap", "Gentoo"]) {
  const d = D.filter(r => r.sp === s), k = d.filter(sexed);
  out[s] = {meanL: rd(d.reduce((a, r) => a + r.L, 0) / d.length), meanD: rd(d.reduce((a, r) => a + r.D, 0) / d.length),
    males: k.filter(male).length, raw: fit(d, []), sex: fit(k, [male]), sexSize: fit(k, [male, r => r.M, r => r.F])};
}
console.log(JSON.stringify(out));
