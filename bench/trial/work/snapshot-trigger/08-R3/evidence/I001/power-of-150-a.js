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
let seed = 70207;
const rand = () => (seed = seed * 48271 % 2147483647) / 2147483647;
const gauss = () => Math.sqrt(-2 * Math.log(rand())) * Math.cos(2 * Math.PI * rand());
const SLOTS = 150, need = []; // need[n]: fewest successes that reject 1/2 at one-sided 5%
for (let n = 0; n < SLOTS; n++) { let t = 0.5 ** n, s = 0, k = n; while (s + t <= 0.05) { s += t; t *= k / (n - k + 1); k--; } need.push(k + 1); }
const memory = p => { const r = Math.sin(Math.PI * (p - 0.5)), s = Math.sqrt(1 - r * r); return () => { let x; return i => (x = i ? r * x + s * gauss() : gauss()); }; };
// A 38-day sinusoid in unit noise. An amplitude of 1.545 gives a share of 0.70 at three days.
const cycle = () => { const f = 2 * Math.PI * rand(); return i => 1.545 * Math.sin(2 * Math.PI * 3 * i / 38 + f) + gauss(); };
function run(model, trials) {
  let beat = 0, adopt = 0, triggers = 0;
  for (let t = 0; t < trials; t++) {
    const draw = model(), v = [], kept = [];
    for (let i = 0; i < SLOTS; i++) { const x = draw(i), lost = rand() < 0.16 || (i >= 50 && i <= 59); v.push(lost ? null : x); if (!lost) kept.push(x); }
    const s = Float64Array.from(kept).sort(), m = (s[(s.length - 1) >> 1] + s[s.length >> 1]) / 2;
    let n = 0, k = 0;
    for (let i = 0; i < SLOTS - 1; i++) if (v[i] !== null && v[i + 1] !== null && v[i] > m) { n++; if (v[i + 1] > m) k++; }
    triggers += n;
    if (k >= need[n]) { beat++; if (3 * k > 2 * n) adopt++; }
  }
  const power = beat / trials;
  return { power, se: Math.sqrt(power * (1 - power) / trials), adoption: adopt / trials, meanTriggers: triggers / trials, trials };
}
console.log(JSON.stringify({ ...run(memory(obs.p), 4000), pilot: obs,
  atFixedShare: [0.5, 0.61, 2 / 3, 0.75].map(p => ({ share: p, ...run(memory(p), 500) })), cycleAtShare070: run(cycle, 500) }));
