// How often a shuffle of Rate (all rows) meets held-back-cycle. rCrit is set to 0.44, below both programs' values.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n")
  .filter(l => /^[0-9]/.test(l)).map(l => l.trim().split(/\s+/).map(Number));
const centre = v => { const m = v.reduce((a, b) => a + b, 0) / v.length; return v.map(x => x - m); };
const dot = (u, v) => u.reduce((s, x, i) => s + x * v[i], 0);
const c = centre(rows.slice(111).map(r => Math.cos(2 * Math.PI * (r[0] / 86400 - 4732.9) / 38.6)));
const corr = v => { const y = centre(v); return dot(y, c) / Math.sqrt(dot(y, y) * dot(c, c)); };
const y = rows.map(r => r[3]), r = corr(y.slice(111)), N = 10000;
let met = 0, max = -1;
for (let k = 0; k < N; k++) {
  for (let i = 0; i < 34; i++) { const j = i + Math.floor(Math.random() * (y.length - i)); [y[i], y[j]] = [y[j], y[i]]; }
  const q = corr(y.slice(0, 34)); if (q >= 0.44) met++; if (q > max) max = q;
}
console.log(JSON.stringify({ r, met, N, max }));
