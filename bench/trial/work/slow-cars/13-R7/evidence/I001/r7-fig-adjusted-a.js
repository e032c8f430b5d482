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
const off = adjuster(R, base), x = off(r => r.t), y = off(r => r.y);
const period = r => /diesel/i.test(r.name) ? "Named diesel (1978-82)" : r.yr <= 76 ? "1970-76" : "1978-82, other";
console.log(JSON.stringify({ rows: R.map((r, i) => ({ time: x[i], mpg: y[i], period: period(r) })) }));
