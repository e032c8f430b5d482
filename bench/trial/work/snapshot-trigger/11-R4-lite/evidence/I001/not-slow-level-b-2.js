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
const far = share(labels, followUps(15, 23, 19));
console.log(JSON.stringify({ drop: pilot.p - far.p, p: pilot.p, q: far.p, qk: far.k, qn: far.n }));
