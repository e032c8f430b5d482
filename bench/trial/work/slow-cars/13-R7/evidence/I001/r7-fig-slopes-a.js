// Figure data. The fit is taken from jackknife-power-a.js; this is no independent recoding.
const cells = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","));
const even = cells.filter(c => c[7].trim() !== "" && +c[7] % 2 === 0);
const R = even.filter(c => [1, 4, 5, 6].every(i => c[i].trim() !== ""))
  .map(c => ({ name: c[0], y: +c[1], p: +c[4], lw: Math.log(+c[5]), t: +c[6], yr: +c[7] }));
const dot = (a, b) => { let s = 0; for (let i = 0; i < a.length; i++) s += a[i] * b[i]; return s; };
const base = [r => r.lw, r => r.yr];
// Returns a function that takes a column to its residual on a constant and the covariates.
function adjuster(rows, covs) {
  const Q = [], off = f => Q.reduce((u, q) => { const c = dot(u, q) / dot(q, q); return u.map((a, i) => a - c * q[i]); }, rows.map(f));
  for (const f of [() => 1, ...covs]) Q.push(off(f));
  return off;
}
function fit(rows, { covs = base, fy = r => r.y, fz = r => r.t, key = r => r.name } = {}) {
  const off = adjuster(rows, covs), x = off(r => r.t), y = off(fy), z = off(fz), b = dot(z, y) / dot(z, x), S = new Map();
  rows.forEach((r, i) => S.set(key(r), (S.get(key(r)) || 0) + z[i] * (y[i] - b * x[i])));
  const s = [...S.values()], G = s.length, n = rows.length;
  return { b, se: Math.sqrt(G / (G - 1) * (n - 1) / (n - covs.length - 2) * dot(s, s)) / Math.abs(dot(z, x)) };
}
const alias = { chevy: "chevrolet", chevroelt: "chevrolet", vw: "volkswagen", vokswagen: "volkswagen", toyouta: "toyota", maxda: "mazda", mercedes: "mercedes-benz", capri: "mercury", nissan: "datsun" };
const make = r => { const m = r.name.split(" ")[0].toLowerCase(); return alias[m] || m; };
const mean = R.reduce((s, r) => s + r.y, 0) / R.length;
const years = [...new Set(R.map(r => r.yr))].slice(1).map(Y => r => +(r.yr === Y));
const rows = [
  ["Raw", fit(R, { covs: [] })],
  ["Primary", fit(R)],
  ["A", fit(R, { fy: r => mean * Math.log(r.y) })],
  ["B", fit(R, { covs: [r => r.lw, r => r.lw ** 2, ...years] })],
  ["C", fit(R, { fz: r => Math.log(r.p) })],
  ["Make*", fit(R, { key: make })],
  ["1970-76*", fit(R.filter(r => r.yr <= 76))],
  ["1978-82*", fit(R.filter(r => r.yr > 76))],
].map(([fit, { b, se }]) => ({ fit, slope: b, low: b - 1.98 * se, high: b + 1.98 * se }));
console.log(JSON.stringify({ rows }));
