// Exploratory, not a frozen test. Power if whole archival campaigns are repeated as separate, independent seasons,
// each with its own median, so that no pace is kept for longer than the archive shows. Adapted from r5-cadence-options-b.js.
const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/).map(Number)).map(c => ({ t: c[0] / 86400, e: c[12] })).sort((a, b) => a.t - b.t);
const runs = [];
rows.forEach((r, i) => { if (!i || r.t - rows[i - 1].t > 60) runs.push([]); runs[runs.length - 1].push(r); });
const [A, B, C] = runs.filter(c => c.length >= 20).map(c => {
  const d = c.map(r => r.t);
  const next = d.map((t, i) => {
    let b = -1;
    for (let j = i + 1; j < d.length && d[j] - t <= 5; j++)
      if (d[j] - t >= 1 && (b < 0 || Math.abs(d[j] - t - 3) < Math.abs(d[b] - t - 3))) b = j;
    return b;
  });
  return { d, next, ks: c.reduce((s, r) => s + r.e, 0) / 1000 };
});
const T = 2000, R = Math.sin(Math.PI * 0.2);
const gauss = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
function tail(k, n) { let t = 2 ** -n, s = 0; for (let j = n; j >= k; j--) { s += t; t *= j / (n - j + 1); } return s; }
// A pool of simulated seasons for each campaign; a trial draws seasons from the pools.
function pool(c) {
  const r = c.d.map((t, i) => i ? R ** ((t - c.d[i - 1]) / 3) : 0), out = [];
  for (let t = 0; t < 4000; t++) {
    const x = []; let v = 0;
    for (const q of r) x.push(v = q * v + Math.sqrt(1 - q * q) * gauss());
    const s = Float64Array.from(x).sort(), h = s.length >> 1, m = s.length % 2 ? s[h] : (s[h - 1] + s[h]) / 2;
    let n = 0, k = 0;
    x.forEach((v, i) => { if (v > m && c.next[i] >= 0) { n++; if (x[c.next[i]] > m) k++; } });
    out.push([k, n]);
  }
  return out;
}
const by = { A, B, C }, out = {};
for (const c of [A, B, C]) c.pool = pool(c);
for (const name of ["B", "C", "ABC", "BBB", "BBBB", "BBBBB", "CC", "CCC"]) {
  const cs = [...name].map(l => by[l]); let beat = 0, adopt = 0;
  for (let t = 0; t < T; t++) {
    let k = 0, n = 0;
    for (const c of cs) { const s = c.pool[Math.floor(Math.random() * c.pool.length)]; k += s[0]; n += s[1]; }
    if (tail(k, n) <= 0.05) { beat++; if (3 * k > 2 * n) adopt++; }
  }
  const sum = f => cs.reduce((s, c) => s + f(c), 0);
  out[name] = { snapshots: sum(c => c.d.length), days: Math.round(sum(c => c.d[c.d.length - 1] - c.d[0])), archivalKs: Math.round(sum(c => c.ks)), power: beat / T, adoption: adopt / T };
}
console.log(JSON.stringify(out));
