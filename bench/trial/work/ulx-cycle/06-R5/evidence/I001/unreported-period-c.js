// unreported-period, written by owner/c from the test's `how` alone.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n")
  .filter(l => /^[0-9]/.test(l)).slice(76, 145).map(l => l.trim().split(/\s+/));
const centre = v => { const m = v.reduce((a, b) => a + b, 0) / v.length; return v.map(x => x - m); };
const dot = (u, v) => { let s = 0; for (let i = 0; i < u.length; i++) s += u[i] * v[i]; return s; };
const t = rows.map(r => Number(r[0]) / 86400), y = centre(rows.map(r => Number(r[3])));
// Gram-Schmidt: take out the mean, the cosine, then the part of the sine that is left.
let best = null, least = Infinity;
for (let k = 2000; k <= 6000; k++) {
  const w = 200 * Math.PI / k;
  const c = centre(t.map(x => Math.cos(w * x))), s0 = centre(t.map(x => Math.sin(w * x)));
  const cc = dot(c, c), q = dot(s0, c) / cc, s = s0.map((x, i) => x - q * c[i]);
  const rss = dot(y, y) - dot(y, c) ** 2 / cc - dot(y, s) ** 2 / dot(s, s);
  if (rss < least) { least = rss; best = k; }
}
const days = Math.min(...[1900, 3800, 7600].map(k => Math.abs(best - k))) / 100;
console.log(JSON.stringify({ days, period: best / 100, n: t.length, explained: 1 - least / dot(y, y) }));
