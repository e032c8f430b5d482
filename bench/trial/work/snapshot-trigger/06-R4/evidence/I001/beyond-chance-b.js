// owner/b, R4. Written from the frozen `how` alone.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l)).map(l => l.trim().split(/\s+/))
  .map(f => ({ day: Number(f[0]) / 86400, rate: Number(f[3]) })).sort((a, b) => a.day - b.day);
const runs = [];
rows.forEach((r, i) => { if (!i || r.day - rows[i - 1].day > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20);
function median(v) { const s = v.slice().sort((a, b) => a - b), n = s.length; return (s[(n - 1) >> 1] + s[n >> 1]) / 2; }
const labels = camps.map(c => { const m = median(c.map(r => r.rate)); return c.map(r => r.rate > m); });
function links(lo, hi, aim) {
  return camps.map(c => c.map(r => {
    let best = -1, miss = Infinity;
    c.forEach((s, j) => { const d = s.day - r.day; if (d >= lo && d <= hi && Math.abs(d - aim) < miss) { best = j; miss = Math.abs(d - aim); } });
    return best;
  }));
}
function share(lab, link) {
  let n = 0, k = 0;
  lab.forEach((b, c) => { for (let i = 0; i < b.length; i++) if (b[i] && link[c][i] >= 0) { n++; if (b[link[c][i]]) k++; } });
  return { p: k / n, k, n };
}
const near = links(1, 5, 3), obs = share(labels, near);
const ps = [], lab = labels.map(b => b.slice()); // Math.random is seeded by the sandbox
for (let t = 0; t < 2000; t++) {
  for (const b of lab) for (let i = b.length - 1; i > 0; i--) { const j = Math.floor(Math.random() * (i + 1)), x = b[i]; b[i] = b[j]; b[j] = x; }
  ps.push(share(lab, near).p);
}
const mean = ps.reduce((a, x) => a + x, 0) / ps.length;
const sd = Math.sqrt(ps.reduce((a, x) => a + (x - mean) ** 2, 0) / (ps.length - 1));
console.log(JSON.stringify({ z: (obs.p - mean) / sd, mean, sd }));
