const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").map(l => l.trim()).filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/).map(Number)).map(c => ({ t: c[0] / 86400, y: c[3], c })).sort((a, b) => a.t - b.t);
const median = v => { const s = [...v].sort((a, b) => a - b), n = s.length; return (s[(n - 1) >> 1] + s[n >> 1]) / 2; };
const runs = [];
rows.forEach((r, i) => { if (!i || r.t - rows[i - 1].t > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20);
const labels = camps.map(c => { const m = median(c.map(r => r.y)); return c.map(r => r.y > m); });
const follow = (lo, mid, hi) => camps.map(c => c.map(a => {
  let best = -1, off = Infinity;
  c.forEach((b, j) => { const d = b.t - a.t; if (d >= lo && d <= hi && Math.abs(d - mid) < off) { best = j; off = Math.abs(d - mid); } });
  return best;
}));
const share = (next, lab) => {
  let n = 0, k = 0;
  lab.forEach((b, c) => b.forEach((on, i) => { const j = next[c][i]; if (on && j >= 0) { n++; if (b[j]) k++; } }));
  return { p: k / n, k, n };
};
const near = follow(1, 3, 5), obs = share(near, labels);
console.log(JSON.stringify(obs));
