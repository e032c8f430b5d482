// Sample needed to reject 2/3 (one-sided 5%, power 80%). The pilot share is read as in power-of-90-a.js.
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
const P0 = 2 / 3, MAX = 25000, HAVE = 90;
const PER = 4; // snapshots per trigger: two a pair, and half of pairs start bright (assumed)
const lf = [0];
for (let i = 1; i <= MAX; i++) lf.push(lf[i - 1] + Math.log(i));
const pmf = (n, k, p) => Math.exp(lf[n] - lf[k] - lf[n - k] + k * Math.log(p) + (n - k) * Math.log(1 - p));
// Exact upper tails and the critical count c, carried from n to n + 1 trials.
const exact = p => {
  let c = 1, size = 0, power = 0;
  for (let n = 0; n < MAX; ) {
    size += P0 * pmf(n, c - 1, P0); power += p * pmf(n, c - 1, p); n++;
    while (size > 0.05) { size -= pmf(n, c, P0); power -= pmf(n, c, p); c++; }
    if (power >= 0.8) return n;
  }
  return null;
};
const normal = p => Math.ceil(((1.644854 * Math.sqrt(P0 * (1 - P0)) + 0.841621 * Math.sqrt(p * (1 - p))) / (p - P0)) ** 2);
const power22 = p => [19, 20, 21, 22].reduce((s, k) => s + pmf(22, k, p), 0);
const row = p => {
  const n = p > P0 ? exact(p) : null;
  if (n === null) return { p, triggers: null, power22: power22(p) };
  return { p, triggers: n, normal: normal(p), snapshots: PER * n, ratio: PER * n / HAVE, ks: 2 * PER * n, years: 2 * n * 8 / 365.25, power22: power22(p) };
};
let lo = P0, hi = 1;
for (let i = 0; i < 40; i++) { const m = (lo + hi) / 2; if (power22(m) < 0.8) lo = m; else hi = m; }
// 0.61 and 0.87: block interval in S002; 0.75: model in S001; 0.85: campaign C in S002.
console.log(JSON.stringify({ pilot: obs, need: row(obs.p), varied: [0.61, 0.68, 0.75, 0.8, 0.85, 0.87].map(row), shareThat90CanShow: hi }));
