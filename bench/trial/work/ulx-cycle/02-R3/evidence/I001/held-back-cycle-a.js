const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const day = r => r[0] / 86400, TAU = 2 * Math.PI, dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
const cen = a => { const m = a.reduce((s, x) => s + x, 0) / a.length; return a.map(x => x - m); };
const eph = d => cen(d.map(r => Math.cos(TAU * (day(r) - 4732.9) / 38.6)));
const held = rows.slice(111, 145), t = held.map(day), n = t.length, c = eph(held), cc = dot(c, c);
const N = 4000, g = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(TAU * Math.random()); // the sandbox seeds Math.random
function corr(x) { let a = 0, b = 0, d = 0; for (let i = 0; i < n; i++) { a += x[i]; b += x[i] * x[i]; d += x[i] * c[i]; } return d / Math.sqrt(cc * (b - a * a / n)); }
const taus = [1, 3, 6, 12, 25, 50, 100], nulls = taus.map(tau => {
  const f = t.map((v, i) => i ? Math.exp(-(v - t[i - 1]) / tau) : 0), h = f.map(v => Math.sqrt(1 - v * v)), x = [], out = [];
  for (let k = 0; k < N; k++) { let v = 0; for (let i = 0; i < n; i++) x[i] = v = f[i] * v + h[i] * g(); out.push(corr(x)); }
  return out.sort((a, b) => a - b);
});
const q99 = nulls.map(a => a[3959]), rCrit = Math.max(...q99);
const y = held.map(v => v[3]), r = corr(y), above = Math.max(...nulls.map(a => a.filter(v => v >= r).length));
console.log(JSON.stringify({ratio: r / rCrit, r, r95WhiteNoise: [-1.96, 1.96].map(z => Math.tanh(Math.atanh(r) + z / Math.sqrt(n - 3))),
  rCrit, taus, q99, worstP: (above + 1) / (N + 1), slope: dot(y, c) / cc, n, trials: N}));
