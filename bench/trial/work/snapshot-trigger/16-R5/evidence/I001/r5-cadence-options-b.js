// Exploratory, not a frozen test. What does the missed cadence cost, and would dropping the grid mend it?
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l))
  .map(l => Number(l.split(/\s+/)[0]) / 86400).sort((a, b) => a - b);
const runs = [];
rows.forEach((t, i) => { if (!i || t - rows[i - 1] > 60) runs.push([]); runs[runs.length - 1].push(t); });
const [, B, C] = runs.filter(c => c.length >= 20), T = 1000, R = Math.sin(Math.PI * 0.2);
const gauss = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
function tail(k, n) { let t = 2 ** -n, s = 0; for (let j = n; j >= k; j--) { s += t; t *= j / (n - j + 1); } return s; }
function plan(days) {
  const next = days.map((t, i) => {
    let b = -1;
    for (let j = i + 1; j < days.length && days[j] - t <= 5; j++)
      if (days[j] - t >= 1 && (b < 0 || Math.abs(days[j] - t - 3) < Math.abs(days[b] - t - 3))) b = j;
    return b;
  });
  return { days, next };
}
function sim(make, r3) {
  let beat = 0, adopt = 0;
  for (let t = 0; t < T; t++) {
    const { days, next } = make(), x = [];
    days.forEach((d, i) => { const r = i ? r3 ** ((d - days[i - 1]) / 3) : 0; x.push((i ? r * x[i - 1] : 0) + Math.sqrt(1 - r * r) * gauss()); });
    const s = Float64Array.from(x).sort(), h = s.length >> 1, m = s.length % 2 ? s[h] : (s[h - 1] + s[h]) / 2;
    let n = 0, k = 0;
    x.forEach((v, i) => { if (v > m && next[i] >= 0) { n++; if (x[next[i]] > m) k++; } });
    if (tail(k, n) <= 0.05) { beat++; if (3 * k > 2 * n) adopt++; }
  }
  return { power: beat / T, adoption: adopt / T };
}
const grid = fill => () => { const d = []; for (let i = 0; i < 150; i++) if (Math.random() < fill && (i < 50 || i > 59)) d.push(3 * i); return plan(d); };
// Repeat a campaign's own gaps until there are 150 snapshots.
function tile(c) { const d = [0]; for (let i = 0; i < 149; i++) { const j = i % (c.length - 1); d.push(d[i] + c[j + 1] - c[j]); } return plan(d); }
const out = { grid84: sim(grid(0.84), R), grid63: sim(grid(456 / 729), R) };
for (const [name, c] of [["B", B], ["C", C]]) { const p = tile(c); out["free" + name] = { span: p.days[149], ...sim(() => p, R), falseRejection: sim(() => p, 0).power }; }
console.log(JSON.stringify(out));
