const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const held = rows.slice(111, 145);
const day = r => r[0] / 86400;
const wave = (t, P) => Math.cos(2 * Math.PI * (t - 4732.9) / P);
const t = held.map(day), c = t.map(v => wave(v, 38.6)), n = t.length;
function centre(a) { const m = a.reduce((s, v) => s + v, 0) / a.length; return a.map(v => v - m); }
const dot = (a, b) => a.reduce((s, v, i) => s + v * b[i], 0);
function slope(y, x) { const d = centre(x); return dot(centre(y), d) / dot(d, d); }
// Polar normal draws; the sandbox seeds Math.random.
let spare = null;
function g() {
  if (spare !== null) { const z = spare; spare = null; return z; }
  let u, v, q;
  do { u = 2 * Math.random() - 1; v = 2 * Math.random() - 1; q = u * u + v * v; } while (q >= 1 || q === 0);
  const k = Math.sqrt(-2 * Math.log(q) / q);
  spare = v * k;
  return u * k;
}
const cc = centre(c), scc = dot(cc, cc);
function corr(y) {
  let a = 0, b = 0, p = 0;
  for (let i = 0; i < n; i++) { const v = y[i]; a += v; b += v * v; p += v * cc[i]; }
  return p / Math.sqrt((b - a * a / n) * scc);
}
const crits = [1, 3, 6, 12, 25, 50, 100].map(tau => {
  const f = t.map((v, i) => i ? Math.exp(-(v - t[i - 1]) / tau) : 0);
  const w = f.map(v => Math.sqrt(1 - v * v)), rs = [], x = [];
  for (let k = 0; k < 4000; k++) {
    x[0] = g();
    for (let i = 1; i < n; i++) x[i] = f[i] * x[i - 1] + w[i] * g();
    rs.push(corr(x));
  }
  return rs.sort((a, b) => a - b)[3959];
});
const rCrit = Math.max(...crits);
const r = corr(held.map(v => v[3]));
console.log(JSON.stringify({ ratio: r / rCrit, r, rCrit, crits }));
