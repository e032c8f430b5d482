// Visits needed for 80% power in held-back-cycle. Uses the rates of rows 77-111 and only the times of rows 112-145.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const day = r => r[0] / 86400, W = 2 * Math.PI, dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
const cen = a => { const m = a.reduce((s, x) => s + x, 0) / a.length; return a.map(x => x - m); };
const eph = (t, P) => t.map(v => Math.cos(W * (v - 4732.9) / P)), rd = x => +x.toPrecision(3);
const seen = rows.slice(76, 111), c0 = cen(eph(seen.map(day), 38.6)), y0 = cen(seen.map(r => r[3]));
const s = Math.sqrt((dot(y0, y0) - dot(y0, c0) ** 2 / dot(c0, c0)) / 31); // counts/s
const T = rows.slice(111, 145).map(day);
// Route 1: Fisher z, independent visits, mean loss from phase drift. A in counts/s, eP in days.
function fisher(A, eP) {
  const loss = T.reduce((a, v) => a + Math.exp(-0.5 * (W * (v - 4732.9) * eP / 38.6 ** 2) ** 2), 0) / T.length;
  return Math.ceil(3 + ((2.326 + 0.842) / Math.atanh(loss * Math.sqrt(A * A / (A * A + 2 * s * s)))) ** 2);
}
// Route 2: the frozen power recipe, with fewer draws, on the real times thinned evenly by row.
const N = 1500, g = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(W * Math.random());
const G = Array.from({length: N}, () => Array.from({length: 35}, g));
const cases = [[0.01, 0.6], [0.012, 0.6], [0.007, 0.6], [0.005, 0.6], [0.01, 0], [0.01, 0.9], [0.01, 1.2]];
const out = cases.map(([A, eP]) => ({A, eP, fisherVisits: fisher(A, eP), power: {}})), crit = {};
for (const n of [10, 14, 18, 22, 26, 30, 34]) {
  const t = Array.from({length: n}, (_, i) => T[Math.round(i * 33 / (n - 1))]), c = cen(eph(t, 38.6)), cc = dot(c, c);
  const corr = f => { let a = 0, b = 0, d = 0; for (let i = 0; i < n; i++) { const x = f(i); a += x; b += x * x; d += x * c[i]; } return d / Math.sqrt(cc * (b - a * a / n)); };
  const rc = Math.max(...[1, 3, 6, 12, 25, 50, 100].map(tau => {
    const f = t.map((v, i) => i ? Math.exp(-(v - t[i - 1]) / tau) : 0), h = f.map(v => Math.sqrt(1 - v * v));
    return G.map(z => { let v = 0; return corr(i => v = f[i] * v + h[i] * z[i]); }).sort((a, b) => a - b)[N * 0.99 - 1];
  }));
  crit[n] = rd(rc);
  for (const o of out) o.power[n] = rd(G.filter(z => corr(i => o.A * Math.cos(W * (t[i] - 4732.9) / (38.6 + o.eP * z[34])) + s * z[i]) >= rc).length / N);
}
console.log(JSON.stringify({available: T.length, spanDays: rd(T[33] - T[0]), s: rd(s), crit, cases: out}));
