const all = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","))
  .filter(c => [1, 4, 5, 6, 7].every(i => c[i].trim() !== ""))
  .map(c => ({ name: c[0], y: +c[1], w: +c[5], t: +c[6], year: +c[7] }));
const rows = all.filter(r => r.year % 2 === 0);
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0);
function fit(covariates) {
  const basis = [];
  const resid = v => basis.reduce((u, q) => { const c = dot(u, q) / dot(q, q); return u.map((a, i) => a - c * q[i]); }, v);
  for (const z of [() => 1, ...covariates]) basis.push(resid(rows.map(z)));
  const x = resid(rows.map(r => r.t)), y = resid(rows.map(r => r.y)), xx = dot(x, x), b = dot(x, y) / xx;
  const sums = new Map();
  rows.forEach((r, i) => sums.set(r.name, (sums.get(r.name) || 0) + x[i] * (y[i] - b * x[i])));
  const S = [...sums.values()], G = S.length, n = rows.length, k = basis.length + 1;
  return { b, se: Math.sqrt(G / (G - 1) * (n - 1) / (n - k) * dot(S, S)) / xx };
}
const f = fit([]);
console.log(JSON.stringify({ lower: f.b - 1.98 * f.se }));
