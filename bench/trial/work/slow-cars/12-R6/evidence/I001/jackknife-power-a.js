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
const slope = rows => { const off = adjuster(rows, base), x = off(r => r.t); return dot(x, off(r => r.y)) / dot(x, x); };
const b = slope(R), d = [...new Set(R.map(r => r.name))].map(m => slope(R.filter(r => r.name !== m)) - b);
const se = Math.sqrt((d.length - 1) / d.length * dot(d, d));
const out = { detectable: 2.82 * se, se, slope: b, lower: b - 1.98 * se, upper: b + 1.98 * se };

// Further numbers for the draft; none decides the test. SEs follow the design's clustered formula.
// With an instrument fz, the same formula has z in place of x above the line and |sum(z*x)| below it.
function fit(label, rows, { covs = base, fy = r => r.y, fz = r => r.t, key = r => r.name } = {}) {
  const off = adjuster(rows, covs), x = off(r => r.t), y = off(fy), z = off(fz), c = dot(z, y) / dot(z, x), S = new Map();
  rows.forEach((r, i) => S.set(key(r), (S.get(key(r)) || 0) + z[i] * (y[i] - c * x[i])));
  const s = [...S.values()], G = s.length, n = rows.length;
  const e = Math.sqrt(G / (G - 1) * (n - 1) / (n - covs.length - 2) * dot(s, s)) / Math.abs(dot(z, x));
  Object.assign(out, { [label + "Slope"]: c, [label + "Se"]: e, [label + "Lower"]: c - 1.98 * e, [label + "Upper"]: c + 1.98 * e });
  return { e, s };
}
const P = fit("primary", R), mean = R.reduce((s, r) => s + r.y, 0) / R.length;
fit("raw", R, { covs: [] });
fit("checkA", R, { fy: r => mean * Math.log(r.y) });
fit("checkB", R, { covs: [r => r.lw, r => r.lw ** 2, ...[...new Set(R.map(r => r.yr))].slice(1).map(Y => r => +(r.yr === Y))] });
fit("checkC", R, { fz: r => Math.log(r.p) });
// Post hoc limits of S009, with its aliases for makes.
const alias = { chevy: "chevrolet", chevroelt: "chevrolet", vw: "volkswagen", vokswagen: "volkswagen", toyouta: "toyota", maxda: "mazda", mercedes: "mercedes-benz", capri: "mercury", nissan: "datsun" };
out.makeDetectable = 2.82 * fit("make", R, { key: r => { const m = r.name.split(" ")[0].toLowerCase(); return alias[m] || m; } }).e;
fit("early", R.filter(r => r.yr <= 76));
fit("late", R.filter(r => r.yr > 76));
fit("lateNoDiesel", R.filter(r => r.yr > 76 && !/diesel/i.test(r.name)));
// Power of the primary rule by true slope, by the design's normal approximation (Simpson's rule for the integral).
const Phi = v => { let s = 0; for (let i = 0; i <= 200; i++) s += (i % 200 ? (i % 2 ? 4 : 2) : 1) * Math.exp(-((v * i / 200) ** 2) / 2); return 0.5 + s * v / 600 / Math.sqrt(2 * Math.PI); };
for (const [k, v] of [["Zero", 0], ["Observed", b], ["Point2", 0.2], ["Point3", 0.3]]) {
  out["primaryPowerAt" + k] = Phi((0.4 - v) / P.e - 1.98);
  out["powerAt" + k] = Phi((0.4 - v) / se - 1.98);
}
console.log(JSON.stringify(out));
