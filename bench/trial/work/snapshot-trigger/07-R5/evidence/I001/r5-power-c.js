// power-of-90 from its how, with exact powers under the owner's answer A001.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/)).map(c => ({ d: c[0] / 86400, r: +c[3] })).sort((a, b) => a.d - b.d);
const runs = [];
rows.forEach((x, i) => { if (!i || x.d - rows[i - 1].d > 60) runs.push([]); runs[runs.length - 1].push(x); });
let hits = 0, triggers = 0;
for (const c of runs.filter(c => c.length >= 20)) {
  const s = c.map(x => x.r).sort((a, b) => a - b), m = (s[(s.length - 1) >> 1] + s[s.length >> 1]) / 2;
  for (const x of c.filter(x => x.r > m)) {
    const f = c.filter(y => y.d - x.d >= 1 && y.d - x.d <= 5)
      .sort((a, b) => Math.abs(a.d - x.d - 3) - Math.abs(b.d - x.d - 3) || a.d - b.d)[0];
    if (f) { triggers++; if (f.r > m) hits++; }
  }
}
const p = hits / triggers;
function tail(n, k, q) { let t = Math.pow(1 - q, n), s = 0; for (let i = 0; i <= n; i++) { if (i >= k) s += t; t *= (n - i) / (i + 1) * q / (1 - q); } return s; }
function a001(n) {
  let k = n >> 1; while (tail(n, k, 0.5) > 0.05) k++;
  const both = Math.max(k, Math.floor(2 * n / 3) + 1);
  return { n, k, chance: tail(n, k, p), kBoth: both, both: tail(n, both, p) };
}
let firstChance = null, firstBoth = null;
for (let n = 10; n <= 200 && !firstBoth; n++) { const a = a001(n); if (!firstChance && a.chance >= 0.8) firstChance = a; if (a.both >= 0.8) firstBoth = a; }
console.log(JSON.stringify({ power: tail(22, 19, p), hits, triggers, p, a001: [22, 37, 38, 39, 40, 45, 150].map(a001), firstChance, firstBoth }));
