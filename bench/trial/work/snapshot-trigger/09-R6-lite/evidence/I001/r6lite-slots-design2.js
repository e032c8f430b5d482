// R6-lite, second design: slots (2 ks, 3 days apart) needed for an 80% chance to beat chance.
// Assumed, as in the design: Gaussian autoregression, losses unrelated to rate, an outage of slots 50-59.
let seed = 80311;
const rand = () => (seed = seed * 48271 % 2147483647) / 2147483647;
const gauss = () => Math.sqrt(-2 * Math.log(rand())) * Math.cos(2 * Math.PI * rand());
const need = []; // fewest successes of n that reject 1/2 at one-sided 5%
for (let n = 0; n < 700; n++) { let t = 0.5 ** n, s = 0, k = n; while (s + t <= 0.05) { s += t; t *= k / (n - k + 1); k--; } need.push(k + 1); }
function run(N, p, lost, trials) {
  const r = Math.sin(Math.PI * (p - 0.5)), s = Math.sqrt(1 - r * r);
  let beat = 0, adopt = 0;
  for (let t = 0; t < trials; t++) {
    const v = [], kept = []; let x = gauss(), n = 0, k = 0;
    for (let i = 0; i < N; i++) { x = r * x + s * gauss(); if (lost(i) || (i >= 50 && i <= 59)) v.push(null); else { v.push(x); kept.push(x); } }
    const o = Float64Array.from(kept).sort(), m = (o[(o.length - 1) >> 1] + o[o.length >> 1]) / 2;
    for (let i = 0; i < N - 1; i++) if (v[i] !== null && v[i + 1] !== null && v[i] > m) { n++; if (v[i + 1] > m) k++; }
    if (k >= need[n]) { beat++; if (3 * k > 2 * n) adopt++; }
  }
  return { N, power: beat / trials, adoption: adopt / trials };
}
const scan = (share, loss, sizes, trials) => {
  const g = sizes.map(N => run(N, share, () => rand() < loss, trials)), j = g.findIndex(a => a.power >= 0.8);
  const slots = j > 0 ? Math.round(g[j - 1].N + (g[j].N - g[j - 1].N) * (0.8 - g[j - 1].power) / (g[j].power - g[j - 1].power)) : null;
  return { share, loss, trials, slots, grid: g };
};
// Cadence really achieved: lay the design's grid (3 days, give or take 1) on campaign C, at 30 phases.
const days = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l)).map(l => l.trim().split(/\s+/)[0] / 86400);
const cadence = (from, to) => {
  const d = days.filter(t => t >= from && t <= to), filled = [];
  for (let f = 0; f < 30; f++) { let n = 0, u = 0; for (let t = d[0] - 1 + f / 10; t <= d[d.length - 1] + 1; t += 3) { n++; if (d.some(a => Math.abs(a - t) <= 1)) u++; } filled.push(u / n); }
  const span = d[d.length - 1] - d[0];
  return { snapshots: d.length, span, meanGap: span / (d.length - 1), filledMean: filled.reduce((a, b) => a + b) / 30, filledBest: Math.max(...filled) };
};
// Second route: independent triggers, normal approximation; a slot gives (1 - loss)^2 / 2 triggers.
const normal = (p, loss) => Math.round(((1.645 * 0.5 + 0.8416 * Math.sqrt(p * (1 - p))) / (p - 0.5)) ** 2 * 2 / (1 - loss) ** 2 + 10);
console.log(JSON.stringify({
  base: scan(0.7, 0.16, [120, 135, 150], 2000),
  share: [scan(0.61, 0.16, [300, 370, 440], 400), scan(2 / 3, 0.16, [150, 175, 200], 600), scan(0.87, 0.16, [30, 40, 50], 600)],
  loss: [scan(0.7, 0.25, [135, 150, 175], 1500), scan(0.7, 0.35, [150, 200, 240], 600), scan(0.7, 0.48, [150, 290, 360], 600), scan(0.7, 0.65, [150, 600, 800], 400)],
  normal: [0.61, 2 / 3, 0.7].map(p => ({ share: p, slots: normal(p, 0.16) })),
  allC: cadence(4687, 5073), denseC: cadence(4687, 4818) }));
