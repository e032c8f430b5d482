// owner/b, design 2: written from the frozen how.
function median(v) {
  const s = Float64Array.from(v).sort(), h = s.length >> 1;
  return s.length % 2 ? s[h] : (s[h - 1] + s[h]) / 2;
}
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split(/\r?\n/)
  .filter(l => /^[0-9]/.test(l)).map(l => l.split(/\s+/))
  .map(c => ({ day: Number(c[0]) / 86400, rate: Number(c[3]) })).sort((a, b) => a.day - b.day);
const runs = [];
rows.forEach((r, i) => {
  if (i === 0 || r.day - rows[i - 1].day > 60) runs.push([]);
  runs[runs.length - 1].push(r);
});
const campaigns = runs.filter(c => c.length >= 20);
const labels = campaigns.map(c => { const m = median(c.map(r => r.rate)); return c.map(r => r.rate > m); });
// Index of each row's follow-up, or -1. Strict < keeps the earlier in a tie.
function followUps(lo, hi, aim) {
  return campaigns.map(c => c.map(a => {
    let best = -1, gap = Infinity;
    c.forEach((b, j) => {
      const lag = b.day - a.day;
      if (lag >= lo && lag <= hi && Math.abs(lag - aim) < gap) { best = j; gap = Math.abs(lag - aim); }
    });
    return best;
  }));
}
function share(lab, next) {
  let n = 0, k = 0;
  lab.forEach((b, c) => {
    for (let i = 0; i < b.length; i++) if (b[i] && next[c][i] >= 0) { n++; if (b[next[c][i]]) k++; }
  });
  return { k, n, p: k / n };
}
const near = followUps(1, 5, 3), pilot = share(labels, near);
// Math.random is seeded by the sandbox.
const T = 4000, N = 150, r = Math.sin(Math.PI * (pilot.p - 0.5)), s = Math.sqrt(1 - r * r);
function tail(k, n) {
  let term = 2 ** -n, sum = 0;
  for (let j = n; j >= k; j--) { sum += term; term *= j / (n - j + 1); }
  return sum;
}
let beats = 0, adopts = 0;
for (let t = 0; t < T; t++) {
  const x = [], seen = [], kept = [];
  for (let i = 0; i < N; i++) {
    const e = Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
    x.push(i ? r * x[i - 1] + s * e : e);
  }
  for (let i = 0; i < N; i++) {
    seen.push(Math.random() >= 0.16 && (i < 50 || i > 59));
    if (seen[i]) kept.push(x[i]);
  }
  const m = median(kept);
  let n = 0, k = 0;
  for (let i = 0; i < N - 1; i++) if (seen[i] && x[i] > m && seen[i + 1]) { n++; if (x[i + 1] > m) k++; }
  if (tail(k, n) <= 0.05) { beats++; if (3 * k > 2 * n) adopts++; }
}
console.log(JSON.stringify({ power: beats / T, adoption: adopts / T, p: pilot.p, r }));
