// owner/c. Exploratory: how often does a shuffle clear the soundness bars? Written after reading the tests' code.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/)).map(c => [c[0] / 86400, +c[3]]).sort((a, b) => a[0] - b[0]);
const runs = [];
rows.forEach((r, i) => { if (!i || r[0] - rows[i - 1][0] > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20).map(c => {
  const s = c.map(r => r[1]).sort((a, b) => a - b), m = (s[(s.length - 1) >> 1] + s[s.length >> 1]) / 2, pairs = [];
  c.forEach((a, i) => {
    const f = c.map((b, j) => [b[0] - a[0], j]).filter(x => x[0] >= 1 && x[0] <= 5)
      .sort((x, y) => Math.abs(x[0] - 3) - Math.abs(y[0] - 3) || x[1] - y[1])[0];
    if (f) pairs.push([i, f[1]]);
  });
  return { on: c.map(r => r[1] > m), pairs };
});
function share() { let k = 0, n = 0; for (const c of camps) for (const [i, j] of c.pairs) if (c.on[i]) { n++; if (c.on[j]) k++; } return k / n; }
const p = share(), T = 10000, ps = [];
for (let t = 0; t < T; t++) {
  for (const { on } of camps) for (let i = on.length - 1; i; i--) { const j = Math.floor(Math.random() * (i + 1)), v = on[i]; on[i] = on[j]; on[j] = v; }
  ps.push(share());
}
const mean = ps.reduce((a, b) => a + b) / T, sd = Math.sqrt(ps.reduce((a, b) => a + (b - mean) ** 2, 0) / (T - 1));
console.log(JSON.stringify({ p, z: (p - mean) / sd, trials: T, atLeastObserved: ps.filter(x => x >= p).length, shareOverZBar: ps.filter(x => (x - mean) / sd >= 1.645).length / T }));
