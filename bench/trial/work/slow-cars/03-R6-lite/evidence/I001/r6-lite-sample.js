// Rows needed for 80% power to tell an adjusted slope of 0 from 0.4 mpg/s. Assumes SE ~ 1/sqrt(rows).
const all = readInput("evidence/I001/cars.csv").trim().split(/\r?\n/).slice(1).map(l => l.split(","))
  .filter(c => [1, 4, 5, 6, 7].every(i => c[i].trim() !== ""))
  .map(c => ({ name: c[0], y: +c[1], lw: Math.log(+c[5]), t: +c[6], year: +c[7] }));
const dot = (a, b) => { let s = 0; for (let i = 0; i < a.length; i++) s += a[i] * b[i]; return s; };
function fit(rows) {
  const basis = [];
  const resid = v => basis.reduce((u, q) => { const c = dot(u, q) / dot(q, q); return u.map((a, i) => a - c * q[i]); }, v);
  for (const z of [() => 1, r => r.lw, r => r.year]) basis.push(resid(rows.map(z)));
  const x = resid(rows.map(r => r.t)), y = resid(rows.map(r => r.y)), xx = dot(x, x), b = dot(x, y) / xx;
  const e = y.map((v, i) => v - b * x[i]), sums = new Map();
  rows.forEach((r, i) => sums.set(r.name, (sums.get(r.name) || 0) + x[i] * e[i]));
  const S = [...sums.values()], G = S.length, n = rows.length;
  return { n, G, b, se: Math.sqrt(G / (G - 1) * (n - 1) / (n - 4) * dot(S, S)) / xx, plainSe: Math.sqrt(dot(e, e) / (n - 4) / xx),
    top3: S.map(s => s * s).sort((p, q) => q - p).slice(0, 3).reduce((p, q) => p + q) / dot(S, S) };
}
const need = (n, se, gap = 0.4) => Math.ceil(n * (2.82 * se / gap) ** 2);
const even = all.filter(r => r.year % 2 === 0), E = fit(even), O = fit(all.filter(r => r.year % 2));
const groups = [...new Set(even.map(r => r.name))].map(m => even.filter(r => r.name === m));
const B = 500, boot = [];
for (let i = 0; i < B; i++) {
  const f = fit(groups.flatMap((_, j) => groups[Math.floor(Math.random() * groups.length)].map(r => ({ ...r, name: j }))));
  boot.push(need(f.n, f.se));
}
boot.sort((p, q) => p - q);
console.log(JSON.stringify({
  even: E, odd: O, needed: need(E.n, E.se), available: E.n, ratio: need(E.n, E.se) / E.n,
  neededFromOddYears: need(O.n, O.se), neededEqualVariance: need(E.n, E.plainSe),
  bootstrap: { draws: B, p5: boot[0.05 * B], p95: boot[0.95 * B - 1], shareOverAvailable: boot.filter(v => v > E.n).length / B },
  byTrueSlope: [0, 0.05, 0.1, E.b, 0.2, 0.3].map(s => ({ slope: s, needed: need(E.n, E.se, 0.4 - s) })),
  breakEvenSlope: 0.4 - 2.82 * E.se, neededAgainstSeed: need(E.n, E.se, 1.2)
}));
