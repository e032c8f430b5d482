const rows = readInput("evidence/I001/M51_ULX7_lightcurve.qdp").split("\n").map(l => l.trim()).filter(l => /^\d/.test(l))
  .map(l => l.split(/\s+/).map(Number)).map(c => ({ t: c[0] / 86400, y: c[3], err: (c[4] - c[5]) / 2, exp: c[12] })).sort((a, b) => a.t - b.t);
const runs = [];
rows.forEach((r, i) => { if (!i || r.t - rows[i - 1].t > 60) runs.push([]); runs[runs.length - 1].push(r); });
const camps = runs.filter(c => c.length >= 20);
const all = camps.map(c => {
  const first = c[0].t, last = c[c.length - 1].t, phases = [];
  let slots = 0, hits = 0;
  for (let f = 0; f < 30; f++) {
    let n = 0, k = 0;
    for (let i = 0; first + f / 10 + 3 * i <= last; i++) { const t = first + f / 10 + 3 * i; n++; if (c.some(r => r.exp >= 400 && Math.abs(r.t - t) <= 1)) k++; }
    slots += n; hits += k; if (n) phases.push(k / n);
  }
  return { filled: hits / slots, worstPhase: Math.min(...phases), bestPhase: Math.max(...phases), snapshots: c.length, span: last - first,
    meanGap: (last - first) / (c.length - 1), ks: c.reduce((s, r) => s + r.exp, 0) / 1000 };
});
const densest = [...all].sort((a, b) => a.meanGap - b.meanGap)[0] || { filled: 0 };
console.log(JSON.stringify({ ...densest, A: all[0], B: all[1], C: all[2] }));
